import type { Drop, Overview, Query } from "../core/api.gen.ts";
import { Core } from "../ui/core.ts";
import { runJob } from "../ui/job.ts";
import { clearNotices, report, showFaults, showNote } from "../ui/notices.ts";

/** A row by its handle or, with none, a resource by its RRID or C4 name. */
export interface Choice {
	handle: number | null;
	name: string;
}

const noQuery: Query = {
	text: "",
	from: "",
	partition: "",
	source: "",
	state: "",
	type: "",
	sort: "",
	descending: false,
};

type Change = "game" | "query" | "choice";

/** What is open and how it is being looked at. The panes share it and know nothing of each other. */
export class Session {
	readonly core = new Core("explorer");
	overview?: Overview;
	query = noQuery;
	choice?: Choice;
	#drops: Drop[] = [];
	#opening: Promise<unknown> = Promise.resolve();
	#changes = new EventTarget();
	#lastDeath = Number.NEGATIVE_INFINITY;

	constructor() {
		this.core.onDeath = (fault) => {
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

	#reopen(): void {
		this.#inTurn(() => this.#open(this.#drops)).catch(report);
	}

	#inTurn(step: () => Promise<void>): Promise<void> {
		const done = this.#opening.then(step);
		this.#opening = done.catch(() => undefined);
		return done;
	}

	async #open(drops: Drop[]): Promise<void> {
		const overview = await runJob("Opening", (options) => this.core.call("open", { drops }, options));
		const known = new Set(this.overview?.problems.map((problem) => JSON.stringify(problem)));
		showFaults(overview.problems.filter((problem) => !known.has(JSON.stringify(problem))));
		for (const note of overview.notes) if (!this.overview?.notes.includes(note)) showNote(note);
		if (overview.empty && !this.overview) return;
		this.#drops = drops;
		this.overview = overview;
		// Handles and partitions belong to one mounting.
		this.choice &&= { handle: null, name: this.choice.name };
		this.query = { ...noQuery, text: this.query.text };
		this.#announce("game");
	}

	close(): void {
		this.core.stop();
		this.core.start();
		this.#drops = [];
		this.overview = undefined;
		this.choice = undefined;
		this.query = noQuery;
		clearNotices();
		this.#announce("game");
	}

	ask(changes: Partial<Query>): void {
		const moved = changes.from !== undefined && changes.from !== this.query.from;
		this.query = { ...this.query, ...changes };
		this.#announce("query");
		if (moved) this.#announce("choice");
	}

	choose(choice: Choice | undefined): void {
		this.choice = choice;
		this.#announce("choice");
	}
}
