import { effect } from "@preact/signals-core";
import type { Overview, Query } from "../core/api.gen.ts";
import type { State } from "../ui/state.ts";
import { type Explorer, noDialogs, type Place, refit } from "./state.ts";

interface Entry extends Place {
	/** These identify the game, and each change of its files, so that an entry from before either is recognised. */
	game: number;
	mounting: number;
	dialogs: Pick<Explorer, keyof typeof noDialogs>;
}

const depthOf = ({ dialogs }: Entry): number => Object.values(dialogs).filter(Boolean).length;

/** A step of the history is a tab and a resource. Changing only the search or a filter makes no new step. */
const placeOf = ({ tab, choice }: Entry): string => JSON.stringify([tab, choice?.name, choice?.source, choice?.row]);

/** Marks the entry that lies below all those of an open game. */
const firstScreen = "first screen";

/** Writes the browser's history from the state, and the state from the history on Back and Forward. */
export class History {
	/** It is 0 while no game is open. */
	#game = 0;
	#mounting = 0;
	#timer?: ReturnType<typeof setTimeout>;
	/** The entry as it last was, or undefined while a link or Back is changing it. */
	#last?: Entry;
	/** The entry below this one, if opening a dialog put it there. */
	#beneath = "";
	/** The search and the filters with which the user came to this step. */
	#arrivedWith?: Query;
	/** Counts the moves in a run of arrow keys. It is -1 once the user has done anything else. */
	#arrowSteps = -1;

	/** close is called when Back leads from a sample to the first screen. */
	constructor(
		private readonly state: State<Explorer>,
		close: () => void,
	) {
		this.#watchArrows();
		let overview: Overview | undefined;
		effect(() => {
			const isOpening = !overview && !!state.overview;
			if (state.overview !== overview) this.#mounting++;
			overview = state.overview;
			this.#game = overview ? this.#game || Math.random() : 0;
			const [last, entry] = [this.#last, this.#entry()];
			if (isOpening) {
				history.replaceState(firstScreen, "");
				history.pushState(entry, "");
			} else if (last && depthOf(entry) > depthOf(last)) this.#layOver(last, entry);
			else if (overview && last?.mounting === entry.mounting && placeOf(last) !== placeOf(entry))
				this.#step(last, entry);
			this.#last = entry;
			// Browsers limit how often it may change, and a held key chooses thirty rows a second.
			clearTimeout(this.#timer);
			this.#timer = setTimeout(() => history.replaceState(entry, ""), 300);
		});
		addEventListener("popstate", (event) => {
			clearTimeout(this.#timer);
			if (event.state === firstScreen) {
				// A page cannot get the user's files back once it has been left, so Back stops here. A sample costs nothing.
				if (state.drops.every(({ sample }) => sample)) close();
				else history.forward();
				return;
			}
			const entry: Entry | null = event.state;
			// The steps of a game that has been closed lead nowhere.
			if (!state.overview && entry?.game) history.back();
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

	/** Goes somewhere as a part of opening the game, which Back does not undo by itself. */
	arrive(place: Partial<Place>): void {
		this.#move(place);
	}

	#watchArrows(): void {
		const note = (isArrow: boolean) => {
			this.#arrowSteps = isArrow ? Math.max(0, this.#arrowSteps) : -1;
		};
		addEventListener("keydown", ({ key }) => note(/^(Arrow|Page)/.test(key)), true);
		addEventListener("pointerdown", () => note(false), true);
	}

	/** The user has chosen another tab or resource. Running down a list with the arrow keys is one step. */
	#step(from: Entry, to: Entry): void {
		const isRunning = this.#arrowSteps > 0;
		if (this.#arrowSteps >= 0) this.#arrowSteps++;
		// The entry that a closed dialog has left behind is used again.
		if (!isRunning && JSON.stringify(from) !== this.#beneath) {
			// A resource is found again in the list that it was chosen from, even if another search was typed since.
			const query = (from.choice && from.tab === to.tab && this.#arrivedWith) || from.query;
			history.replaceState({ ...from, query }, "");
			history.pushState(to, "");
		}
		this.#beneath = "";
		this.#arrivedWith = to.query;
	}

	#move(changes: Partial<Explorer>): void {
		this.#last = undefined;
		this.#beneath = "";
		this.state.set(changes);
		this.#last = this.#entry();
		this.#arrivedWith = this.#last.query;
		this.#arrowSteps = -1;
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
