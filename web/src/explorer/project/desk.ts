// Go's copy of the open project: giving it to a worker, and storing what has been done to it there.

import { Cancelled, type Core } from "../../ui/core.ts";
import type { Held } from "./held.ts";

/** When the changes since the last save come to this many characters, the project is saved whole. */
const mostChanges = 200_000;

export class Desk {
	#isLoaded = false;
	#clearings = 0;

	constructor(private readonly core: Core) {}

	get isLoaded(): boolean {
		return this.#isLoaded;
	}

	/** Records that Go's copy is gone or out of date. */
	clear(): void {
		this.#isLoaded = false;
		this.#clearings++;
	}

	async load({ saved, record, batches }: Held): Promise<void> {
		if (this.#isLoaded) return;
		const clearings = this.#clearings;
		const lent = [];
		for (const batch of batches.values()) {
			lent.push({ ...(await batch.lend(this.core)), outdated: record.outdated[batch.id] });
		}
		// The worker that the first files were lent to has gone.
		if (clearings !== this.#clearings) throw new Cancelled();
		const stored = { saved: saved && this.core.lendOne("project", saved), changes: record.changes, batches: lent };
		await this.core.call("projectLoad", { ...stored, facts: record.summary });
		this.#isLoaded = clearings === this.#clearings;
	}

	/** Resolves to whether there were any. The caller must hold the project's lock. */
	async storeChanges(held: Held): Promise<boolean> {
		const { summary, changes, whole } = await this.core.call("projectChanges", {});
		if (!whole && changes.length === 0) return false;
		const all = [...held.record.changes, ...changes];
		if (whole || !held.saved || all.reduce((sum, { length }) => sum + length, 0) > mostChanges) {
			const { result, output } = await this.core.produce("projectSave", {});
			await held.store({ summary: result, changes: [] }, output);
		} else {
			await held.store({ summary, changes: all });
		}
		return true;
	}

	/** Looks for files that have changed on disk. Resolves to whether it found any that were not known of. */
	async findOutdated(held: Held): Promise<boolean> {
		let found = false;
		for (const batch of held.batchesInUse) {
			const known = held.record.outdated[batch.id] ?? [];
			const outdated = [...new Set([...known, ...(await batch.changedOnDisk())])];
			if (outdated.length === known.length) continue;
			found = true;
			await held.store({ outdated: { ...held.record.outdated, [batch.id]: outdated } });
			if (this.#isLoaded) await this.core.call("projectOutdated", { id: batch.id, files: [], outdated });
		}
		return found;
	}
}
