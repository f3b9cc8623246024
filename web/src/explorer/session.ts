import type { Assumptions, Drop, Overview, Query } from "../core/api.gen.ts";
import { Core } from "../ui/core.ts";
import type { PlacedFile } from "../ui/drop.ts";
import { runJob } from "../ui/job.ts";
import { Names } from "../ui/names.ts";
import { clearNotices, report, showFaults, showNote } from "../ui/notices.ts";

/** A row by its handle or, with none, a resource by its RRID or C4 name. */
export interface Choice {
	handle: number | null;
	name: string;
}

export const noQuery: Query = {
	text: "",
	from: "",
	partition: "",
	source: "",
	state: "",
	type: "",
	folder: "",
	needs: "",
	sort: "",
	descending: false,
};

type Change = "game" | "closed" | "tab" | "names" | "query" | "choice";

/** What is open and how it is being looked at. The panes share it and know nothing of each other. */
export class Session {
	readonly core = new Core("explorer");
	readonly names = new Names(this.core, () => this.renamed());
	overview?: Overview;
	tab = "resources";
	query = noQuery;
	choice?: Choice;
	/** The row whose facts are in view, if the chosen resource has one. */
	shownCopy: number | null = null;
	/** Each takes the dropped files that are not for mounting, and returns the rest. */
	readonly takers: ((files: PlacedFile[]) => Promise<PlacedFile[]>)[] = [];
	#drops: Drop[] = [];
	#opening: Promise<unknown> = Promise.resolve();
	#changes = new EventTarget();
	#lastDeath = Number.NEGATIVE_INFINITY;

	constructor() {
		addEventListener("popstate", ({ state }) => {
			if (this.overview && state) this.choose(state.name ? { handle: null, name: state.name } : undefined);
		});
		this.core.onDeath = (fault) => {
			this.names.lost();
			// Twice in quick succession means that reopening is what kills it.
			const again = performance.now() - this.#lastDeath < 20_000;
			this.#lastDeath = performance.now();
			if (again) this.close();
			else if (this.overview) this.#reopen();
			const fix = this.overview ? "It has been started again with what was open." : "Open fewer files at a time.";
			showFaults([{ ...fault, fix: `Your files are untouched. ${fix}` }]);
		};
	}

	on(change: Change, listener: () => void): void {
		this.#changes.addEventListener(change, listener);
	}

	#announce(change: Change): void {
		this.#changes.dispatchEvent(new Event(change));
	}

	/** Lays a drop over what is open, after any drop that is still loading. */
	add(drop: Drop): Promise<void> {
		return this.#inTurn(() => {
			clearNotices();
			return this.#open([...this.#drops, drop]);
		});
	}

	/** Like add, for the files that no taker wants. */
	addFiles(files: PlacedFile[]): Promise<void> {
		return this.#inTurn(async () => {
			clearNotices();
			let left = files;
			for (const take of this.takers) {
				left = await take(left);
				if (left.length === 0 && files.length > 0) return;
			}
			const lent = await runJob("Listing files", ({ signal }) => this.core.lendMany(left, signal));
			await this.#open([...this.#drops, { files: lent }]);
		});
	}

	/** Changes the what-if or where mods start, for every pane, after any change that is under way. */
	assume(change: (assumed: Assumptions) => Assumptions): Promise<void> {
		return this.#inTurn(async () => {
			clearNotices();
			const assumed = this.overview?.assumed ?? {};
			this.#show(await this.core.call("assume", { ...assumed, ...change(assumed) }));
		});
	}

	#reopen(): void {
		this.#inTurn(() => this.#open(this.#drops)).catch(report);
	}

	#inTurn(step: () => Promise<void>): Promise<void> {
		const done = this.#opening.then(step);
		this.#opening = done.catch(() => undefined);
		return done;
	}

	async #open(drops: Drop[]): Promise<void> {
		const request = { drops, ...this.overview?.assumed };
		const overview = await runJob("Opening", (options) => this.core.call("open", request, options));
		const known = new Set(this.overview?.problems.map((problem) => JSON.stringify(problem)));
		showFaults(overview.problems.filter((problem) => !known.has(JSON.stringify(problem))));
		for (const note of overview.notes) if (!this.overview?.notes.includes(note)) showNote(note);
		if (overview.empty && !this.overview) return;
		this.#drops = drops;
		this.#show(overview);
	}

	#show(overview: Overview): void {
		this.overview = overview;
		// Handles and partitions belong to one mounting.
		this.choice &&= { handle: null, name: this.choice.name };
		this.query = { ...noQuery, text: this.query.text };
		this.#announce("game");
		if (overview.system === "glacier") void this.names.supply();
	}

	close(): void {
		this.core.stop();
		this.names.lost();
		this.core.start();
		this.#drops = [];
		this.overview = undefined;
		this.choice = undefined;
		this.query = noQuery;
		clearNotices();
		this.showTab("resources");
		this.#announce("closed");
		this.#announce("game");
	}

	renamed(): void {
		this.#announce("names");
	}

	showTab(tab: string): void {
		this.tab = tab;
		this.#announce("tab");
	}

	/** Shows one resource in the table and explains it. */
	reveal(name: string): void {
		this.showTab("resources");
		this.ask({ ...noQuery, text: name });
		this.choose({ handle: null, name });
	}

	ask(changes: Partial<Query>): void {
		const moved = changes.from !== undefined && changes.from !== this.query.from;
		this.query = { ...this.query, ...changes };
		this.#announce("query");
		if (moved) this.#announce("choice");
	}

	/** Goes to a resource as a link does, so that Back returns. */
	follow(name: string): void {
		history.replaceState({ name: this.choice?.name ?? "" }, "");
		history.pushState({ name }, "");
		this.choose({ handle: null, name });
	}

	choose(choice: Choice | undefined): void {
		this.choice = choice;
		this.#announce("choice");
	}
}
