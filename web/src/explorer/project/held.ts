// One project as this tab has it, and its way to and from the browser's storage.

import type { ProjectSummary } from "../../core/api.gen.ts";
import { randomID } from "../../storage/ids.ts";
import { Batch } from "./batch.ts";
import {
	forgetOtherBatches,
	type KeptBatch,
	keep,
	type ProjectRecord,
	recallBatch,
	recallRecord,
	recallSaved,
} from "./kept.ts";

export const noOptions = {
	form: { partition: "", number: 0, base: false, version: 0, layout: "" },
	replaces: "",
	asMod: false,
	modName: "",
};

export const emptySummary = (name: string, game: string): ProjectSummary => ({
	id: randomID(),
	name,
	game,
	options: noOptions,
	undo: "",
	redo: "",
	hasEdits: false,
	hasLines: false,
	madeUp: false,
	batches: [],
	batchesInUse: [],
});

export class Held {
	readonly batches = new Map<string, Batch>();
	/** False while the storage lacks some of it, because the browser has no room or forbids storing. */
	kept = true;
	/** The stamp that the storage had when it was last read or written, or "" if it has never had the project. */
	#stamp = "";

	constructor(
		public key: string,
		public record: ProjectRecord,
		/** What Go last saved. It is undefined for a new project that nothing has been done to. */
		public saved?: Blob,
	) {}

	static of(summary: ProjectSummary, saved?: Blob, batches: Batch[] = []): Held {
		const held = new Held(randomID(), { summary, stamp: "", changes: [], outdated: {}, used: Date.now() }, saved);
		for (const batch of batches) held.batches.set(batch.id, batch);
		return held;
	}

	/**
	 * Takes up what another tab, or an earlier visit, has stored. Work that could not be stored comes first.
	 * The caller must hold the project's lock.
	 */
	async catchUp(): Promise<"same" | "changed" | "deleted"> {
		const record = await recallRecord(this.key);
		if (!record) return this.#stamp && this.kept ? "deleted" : "same";
		if (record.stamp === this.#stamp) return "same";
		if (!this.kept) {
			// Both tabs have changed it, and neither has the other's work, so this one goes on as a project of its own.
			this.key = randomID();
			this.forgetStorage();
			return "same";
		}
		// If it cannot be read, Go must call the project damaged, and not take it for a new one to be written over it.
		this.saved = (await recallSaved(this.key)) ?? new Blob();
		for (const id of record.summary.batches.filter((id) => !this.batches.has(id))) {
			const kept = await recallBatch(this.key, id);
			if (kept) this.batches.set(id, Batch.fromStorage(id, kept));
		}
		this.record = record;
		this.#stamp = record.stamp;
		return "changed";
	}

	/** The storage no longer has any of it, so the next write must have all. */
	forgetStorage(): void {
		this.#stamp = "";
		for (const batch of this.batches.values()) batch.stored = false;
	}

	/** Stores changes to the record, and with them what Go has newly saved. The caller must hold the project's lock. */
	async store(changes: Partial<ProjectRecord>, saved?: Blob): Promise<void> {
		this.record = { ...this.record, ...changes, stamp: randomID(), used: Date.now() };
		this.saved = saved ?? this.saved;
		const needed = this.record.summary.batches;
		const unstored = [...this.batches.values()].filter(({ id, stored }) => !stored && needed.includes(id));
		const copies = unstored.flatMap(({ id, copy }): [string, KeptBatch][] => (copy ? [[id, copy]] : []));
		const isPartial = this.kept && this.#stamp !== "";
		this.kept = await keep(this.key, this.record, isPartial ? saved : this.saved, copies);
		if (!this.kept) return;
		this.#stamp = this.record.stamp;
		for (const batch of unstored) batch.stored = !!batch.copy;
		if (!saved) return;
		for (const id of this.batches.keys()) if (!needed.includes(id)) this.batches.delete(id);
		await forgetOtherBatches(this.key, needed);
		void navigator.storage?.persist?.();
	}

	/** The batches that its edits now need, as far as this tab has them. */
	get batchesInUse(): Batch[] {
		return this.record.summary.batchesInUse.flatMap((id) => this.batches.get(id) ?? []);
	}
}
