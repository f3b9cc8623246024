import { effect } from "@preact/signals-core";
import type { Overview } from "../core/api.gen.ts";
import type { State } from "../ui/state.ts";
import { type Explorer, noDialogs, type Place, refit } from "./state.ts";

interface Entry extends Place {
	/** Tell an entry of another game, and of the same game before its files changed. */
	game: number;
	mounting: number;
}

/** Writes the browser's history from the state, and the state from the history on Back and Forward. */
export class History {
	#game = Math.random();
	#mounting = 0;
	#timer?: ReturnType<typeof setTimeout>;

	constructor(private readonly state: State<Explorer>) {
		let overview: Overview | undefined;
		effect(() => {
			if (state.overview !== overview) this.#mounting++;
			overview = state.overview;
			if (!overview) this.#game = Math.random();
			const entry = this.#entry();
			// Browsers limit how often it may change, and a held key chooses thirty rows a second.
			clearTimeout(this.#timer);
			this.#timer = setTimeout(() => history.replaceState(entry, ""), 300);
		});
		addEventListener("popstate", (event) => {
			clearTimeout(this.#timer);
			const entry: Entry | null = event.state;
			if (!state.overview || entry?.game !== this.#game) return;
			const { tab, query, choice } = entry.mounting === this.#mounting ? entry : refit(entry, state.overview);
			// The same query keeps the table where it was scrolled to.
			const same = JSON.stringify(query) === JSON.stringify(state.query);
			state.set({ ...noDialogs, tab, choice, query: same ? state.query : query });
		});
	}

	/** Goes somewhere as a link does, so that Back returns. */
	go(place: Partial<Place>): void {
		history.replaceState(this.#entry(), "");
		// A link that is followed in the enlarged viewer leads on within it.
		this.state.set({ ...noDialogs, enlarged: this.state.enlarged, ...place });
		history.pushState(this.#entry(), "");
	}

	#entry(): Entry {
		const { tab, query, choice } = this.state;
		return { tab, query, choice, game: this.#game, mounting: this.#mounting };
	}
}
