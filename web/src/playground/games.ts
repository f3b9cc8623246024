// Which game the playground shows.
//
// An example or a link is only shown. The first edit makes it a game of the user's own, stored beside the others, so
// nothing that is opened ever replaces typed text. Each entry of the browser's history says which game it showed.

import type { State as Link, Scenario } from "../core/api.gen.ts";
import { type Draft, keepEntryThroughReload, warnWhileUnsaved } from "../storage/drafts.ts";
import { keys } from "../storage/keys.ts";
import type { Core } from "../ui/core.ts";
import { clearNotices, report, showNote } from "../ui/notices.ts";
import { keepInAddress, linkInAddress } from "../ui/share.ts";
import { createState } from "../ui/state.ts";
import { branchOf, StoredGames } from "./stored-games.ts";

interface Game {
	scenario: Scenario;
	/** Where it is stored, if it is the user's own. */
	draft?: Draft<Scenario>;
	/** The link that it was read from, while it is unchanged. */
	link?: string;
	/** True if the user did not ask for it. The address and the history are then left as they are. */
	standIn?: boolean;
}

/** A game as the history holds it: the branch of a stored one, or all of one that is not stored. */
type Place = string | Scenario;

interface Entry {
	shown: Place;
	/** The game of the system that is not showing. */
	aside?: Place;
}

interface Known {
	/** Undefined until a game has loaded, or the user has typed. */
	shown: Game | undefined;
	/** Counts the times that another game has taken the place of the one shown. */
	opened: number;
	/** The stored games, the newest first. */
	own: Draft<Scenario>[];
	/** True while the browser refuses to store what was typed. */
	unsaved: boolean;
}

const scenarioOf = ({ system, definition = "", contents = "", show = "", from = "" }: Link): Scenario => ({
	system: system === "c4" ? "c4" : "glacier",
	definition,
	contents,
	show,
	from,
});

const gameOf = (draft?: Draft<Scenario>): Game | undefined => draft && { scenario: draft.value, draft };
const placeOf = ({ draft, scenario }: Game): Place => (draft ? branchOf(draft.id) : scenario);
const currentEntry = (): Entry | null => history.state;

export class Games {
	#stored = new StoredGames();
	#state = createState<Known>({ shown: undefined, opened: 0, own: this.#stored.all(), unsaved: false });
	/** The game that is loading. Typing, or opening another, drops it. */
	#loading?: Promise<Game>;

	/** examples are the links of the manual's examples. */
	constructor(
		private readonly core: Core,
		private readonly examples: string[],
	) {
		keepEntryThroughReload(keys.playground);
		keepInAddress(core, () => (this.#state.shown?.standIn || this.link ? undefined : this.scenario));
		warnWhileUnsaved(() => this.#state.unsaved);
		addEventListener("storage", () => this.#state.set({ own: this.#stored.all() }));
		addEventListener("popstate", () => {
			clearNotices();
			this.openCurrentEntry().catch(report);
		});
	}

	/** Undefined until there is a game to show. */
	get scenario(): Scenario | undefined {
		return this.#state.shown?.scenario;
	}

	/** The link that the game shown was read from, if it is unchanged. */
	get link(): string | undefined {
		return this.#state.shown?.link;
	}

	get opened(): number {
		return this.#state.opened;
	}

	get own(): Draft<Scenario>[] {
		return this.#state.own;
	}

	/** The ID of the game shown, if it is the user's own and no other tab has edited or removed it since. */
	get ownID(): string | undefined {
		return this.own.find(({ id }) => id === this.#state.shown?.draft?.id)?.id;
	}

	get scenarioOrBlank(): Scenario {
		return this.scenario ?? scenarioOf({});
	}

	/** Changes the text of the game shown, which makes it the user's own. */
	edit(changes: Partial<Scenario>): void {
		this.#loading = undefined;
		const scenario = { ...this.scenarioOrBlank, ...changes };
		const old = this.#state.shown?.draft;
		const draft = this.#stored.revise(old, scenario);
		if (!draft && !this.#state.unsaved)
			showNote("The browser has no room for this game, or forbids storing it. It is kept only in this tab.");
		const own = draft ? [draft, ...this.own.filter(({ id }) => id !== old?.id)] : this.own;
		this.#state.set({ shown: { scenario, draft }, own, unsaved: !draft });
		this.#record({ ...currentEntry(), shown: placeOf({ scenario, draft }) });
	}

	/** Changes the resource or the viewpoint that is chosen, which leaves an example an example. */
	look(changes: Partial<Scenario>): void {
		// The history has already moved on to the entry of the game that is loading.
		if (this.#loading) return;
		if (this.ownID) {
			this.edit(changes);
			return;
		}
		const scenario = { ...this.scenarioOrBlank, ...changes };
		this.#state.set({ shown: { scenario } });
		this.#record({ ...currentEntry(), shown: scenario });
	}

	/** Shows what the history's entry showed, else the link in the address, else the game that was edited last. */
	openCurrentEntry(): Promise<void> {
		return this.#open(async () => {
			const earlier = this.#gameAt(currentEntry()?.shown);
			if (earlier) return earlier;
			const fragment = location.hash.slice(1);
			const link = await linkInAddress(this.core);
			if (link) return { scenario: scenarioOf(link), link: fragment };
			const game = gameOf(this.#stored.all()[0]) ?? (await this.#firstExample("glacier"));
			// A link that cannot be read stays in the address, since an update of the site may read it.
			return { ...game, standIn: !!fragment || !game.draft };
		});
	}

	/** Shows an example's link or a stored game's ID as a new entry of the history, so that Back returns. */
	choose(choice: string): Promise<void> {
		const isExample = this.examples.includes(choice);
		history.pushState(isExample ? null : { shown: choice }, "", isExample ? `#${choice}` : location.pathname);
		return this.openCurrentEntry();
	}

	/** Shows the game that was set aside for a system, else its newest stored one, else its first example. */
	switchSystem(system: string): Promise<void> {
		return this.#open(() => {
			const aside = this.#gameAt(currentEntry()?.aside);
			return aside?.scenario.system === system ? aside : this.#newest(system);
		});
	}

	/** Removes the game shown from the browser. */
	forget(): Promise<void> {
		if (this.ownID) this.#stored.remove(this.ownID);
		this.#state.set({ own: this.#stored.all() });
		return this.#open(() => this.#newest(this.scenarioOrBlank.system));
	}

	async #open(find: () => Game | Promise<Game>): Promise<void> {
		const loading = Promise.resolve(find());
		this.#loading = loading;
		await Promise.allSettled([loading]);
		if (this.#loading !== loading) return;
		this.#loading = undefined;
		const game = await loading;
		const before = this.#state.shown;
		const switched = before && before.scenario.system !== game.scenario.system;
		const aside = switched ? placeOf(before) : currentEntry()?.aside;
		if (!game.standIn) this.#record({ shown: placeOf(game), aside });
		this.#state.set({ shown: game, opened: this.opened + 1 });
	}

	#record(entry: Entry): void {
		const old = currentEntry();
		// Browsers limit how often the history may change, and a stored game's place is the same at each keystroke.
		if (old?.shown !== entry.shown || old.aside !== entry.aside) history.replaceState(entry, "");
	}

	#gameAt(place: Place | undefined): Game | undefined {
		return typeof place === "string" ? gameOf(this.#stored.find(place)) : place && { scenario: place };
	}

	#newest(system: string): Game | Promise<Game> {
		return gameOf(this.#stored.all().find(({ value }) => value.system === system)) ?? this.#firstExample(system);
	}

	async #firstExample(system: string): Promise<Game> {
		for (const example of this.examples) {
			const link = await this.core.call("readLink", example);
			if (link.system === system) return { scenario: scenarioOf(link) };
		}
		return { scenario: scenarioOf({ system }) };
	}
}
