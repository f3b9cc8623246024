import { effect } from "@preact/signals-core";
import type { Overview } from "../core/api.gen.ts";
import type { State } from "../ui/state.ts";
import { type Explorer, noDialogs, type Place, refit } from "./state.ts";

interface Entry extends Place {
	/** Tell an entry of another game, and of the same game before its files changed. */
	game: number;
	mounting: number;
	dialogs: Pick<Explorer, keyof typeof noDialogs>;
}

const depthOf = ({ dialogs }: Entry): number => Object.values(dialogs).filter(Boolean).length;

/** Writes the browser's history from the state, and the state from the history on Back and Forward. */
export class History {
	#game = Math.random();
	#mounting = 0;
	#timer?: ReturnType<typeof setTimeout>;
	/** The entry as it last was, or undefined while a link or Back is changing it. */
	#last?: Entry;
	/** The entry below this one, if opening a dialog put it there. */
	#beneath = "";

	constructor(private readonly state: State<Explorer>) {
		let overview: Overview | undefined;
		effect(() => {
			if (state.overview !== overview) this.#mounting++;
			overview = state.overview;
			if (!overview) this.#game = Math.random();
			const entry = this.#entry();
			if (this.#last && depthOf(entry) > depthOf(this.#last)) this.#layOver(this.#last, entry);
			this.#last = entry;
			// Browsers limit how often it may change, and a held key chooses thirty rows a second.
			clearTimeout(this.#timer);
			this.#timer = setTimeout(() => history.replaceState(entry, ""), 300);
		});
		addEventListener("popstate", (event) => {
			clearTimeout(this.#timer);
			const entry: Entry | null = event.state;
			// A dialog that was closed with its button leaves its entry behind, and Back from that would show no change.
			const idle = this.#beneath === JSON.stringify(entry) && this.#beneath === JSON.stringify(this.#last);
			if (idle) history.back();
			if (!state.overview || entry?.game !== this.#game) return this.#move(noDialogs);
			const unchanged = entry.mounting === this.#mounting;
			const { tab, query, choice } = unchanged ? entry : refit(entry, state.overview);
			// The other dialogs show something that is no part of an entry, and may be gone.
			const { enlarged, pair, modShown, changesShown, tableShown } = unchanged ? entry.dialogs : noDialogs;
			const dialogs = { ...noDialogs, enlarged, pair, modShown, changesShown, tableShown };
			// The same query keeps the table where it was scrolled to.
			const same = JSON.stringify(query) === JSON.stringify(state.query);
			this.#move({ ...dialogs, tab, choice, query: same ? state.query : query });
		});
	}

	/** Goes somewhere as a link does, so that Back returns. */
	go(place: Partial<Place>): void {
		history.replaceState(this.#entry(), "");
		// A link that is followed in the enlarged viewer leads on within it.
		this.#move({ ...noDialogs, enlarged: this.state.enlarged, ...place });
		history.pushState(this.#entry(), "");
	}

	#move(changes: Partial<Explorer>): void {
		this.#last = undefined;
		this.#beneath = "";
		this.state.set(changes);
		this.#last = this.#entry();
	}

	/** A dialog looks like a page, so Back closes it. Opening it again from the same place adds no entry. */
	#layOver(place: Entry, dialog: Entry): void {
		if (JSON.stringify(place) === this.#beneath) return;
		this.#beneath = JSON.stringify(place);
		history.replaceState(place, "");
		history.pushState(dialog, "");
	}

	#entry(): Entry {
		const { tab, query, choice, enlarged, projectShown, pair, extracting, editing, sharing } = this.state;
		const { modShown, changesShown, tableShown } = this.state;
		const dialogs = { enlarged, projectShown, pair, modShown, changesShown, tableShown, extracting, editing, sharing };
		return { tab, query, choice, dialogs, game: this.#game, mounting: this.#mounting };
	}
}
