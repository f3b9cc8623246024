// The projects that are not open: those in the browser's storage, and those that it would not store.

import type { ProjectSummary } from "../../core/api.gen.ts";
import { Held } from "./held.ts";
import { alone, type ProjectRecord, recallRecords } from "./kept.ts";

export interface Listed {
	key: string;
	summary: ProjectSummary;
}

export class Shelf {
	#records = new Map<string, ProjectRecord>();
	/** These last only as long as the page. */
	#unkept = new Map<string, Held>();

	get hasUnkept(): boolean {
		return this.#unkept.size > 0;
	}

	/** Reads the list again, since other tabs change it too. */
	async refresh(): Promise<void> {
		this.#records = await recallRecords();
	}

	/** Lists them together with the open one, if anything has been done to that. The one used last comes first. */
	listWith(open: Held): Listed[] {
		const all = new Map(this.#records);
		for (const { key, record, saved } of [...this.#unkept.values(), open]) if (saved) all.set(key, record);
		return [...all].sort(([, a], [, b]) => b.used - a.used).map(([key, { summary }]) => ({ key, summary }));
	}

	/** Stores a project that comes from elsewhere. Resolves to whether the browser would. */
	async add(held: Held): Promise<boolean> {
		await held.store({}, held.saved);
		this.#put(held);
		return held.kept;
	}

	/** Takes back the project that was open, in exchange for another. */
	swap(closed: Held, opened: Held): void {
		this.#put(closed);
		this.#unkept.delete(opened.key);
	}

	#put(held: Held): void {
		if (!held.kept) this.#unkept.set(held.key, held);
		else if (held.saved) this.#records.set(held.key, held.record);
	}

	/** Gives a project to be opened, or undefined if another tab has deleted it. */
	async fetch(key: string): Promise<Held | undefined> {
		const record = this.#records.get(key);
		const held = this.#unkept.get(key) ?? (record && new Held(key, record));
		if (held?.kept) await alone(key, () => held.catchUp());
		if (held?.saved) return held;
		this.#records.delete(key);
		return undefined;
	}
}
