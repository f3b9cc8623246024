// Before there were projects, the browser kept one draft and one translation. Each becomes a project, and is removed
// only once that is stored.

import type { Entry, Form, OldStep, OldWork } from "../../core/api.gen.ts";
import { forget, recall, remember } from "../../storage/database.ts";
import { randomID } from "../../storage/ids.ts";
import { keys } from "../../storage/keys.ts";
import type { Core } from "../../ui/core.ts";
import { report, showFaults } from "../../ui/notices.ts";
import { Batch, type GivenFile } from "./batch.ts";
import { Held, noOptions } from "./held.ts";
import { alone, keepReferences, type TypedReferences } from "./kept.ts";

/** The draft's part of the key that the finder's fields and unsaved edits are still kept under. */
interface OldDraft {
	steps?: (Omit<OldStep, "batch"> & { filesKey?: string })[];
	form?: Form;
	references?: TypedReferences;
}

/** Resolves to whether the project could be stored. */
type Keep = (held: Held) => Promise<boolean>;

export function migrate(core: Core, keep: Keep): Promise<void> {
	return alone("migration", async () => {
		// One that cannot be read must not keep the other from being carried over.
		await migrateDraft(core, keep).catch(report);
		// This comes last so that it is the one to be opened, and gets the keystrokes that were still on their way.
		await migrateTranslation(core, keep).catch(report);
	});
}

async function convert(core: Core, old: Omit<OldWork, "id">, batches: Batch[] = []): Promise<Held[]> {
	const { result, output } = await core.produce("projectMigrate", { ...old, id: randomID() });
	showFaults(result.problems);
	let end = 0;
	return result.projects.map(({ summary, size }) => {
		end += size;
		return Held.of(summary, output.slice(end - size, end), batches);
	});
}

async function migrateDraft(core: Core, keep: Keep): Promise<void> {
	const { steps: kept = [], form = noOptions.form, references = {} } = (await recall<OldDraft>(keys.work)) ?? {};
	if (kept.length === 0) return;
	const steps: OldStep[] = [];
	const batches: Batch[] = [];
	for (const { filesKey, ...step } of kept) {
		const files = filesKey ? await recall<GivenFile[]>(filesKey) : undefined;
		const batch = files && (await Batch.of(files)).asFromEarlier();
		if (batch) batches.push(batch);
		steps.push({ ...step, batch: await batch?.lend(core) });
	}
	const [held] = await convert(core, { steps, form }, batches);
	if (!held || !(await keep(held))) return;
	for (const [id, text] of Object.entries(references)) await keepReferences(held.key, id, text);
	await remember<OldDraft>(keys.work, (old) => ({ ...old, steps: [], form: undefined, references: undefined }));
	await forget((key) => key.startsWith(`${keys.work}/`));
}

async function migrateTranslation(core: Core, keep: Keep): Promise<void> {
	const recent = await recall<{ edits: Entry[] }>(keys.oldTranslation);
	if (!recent) return;
	const saved = await recall<Blob>(`${keys.oldTranslation}/saved`);
	const order = await recall<{ replaces: string; asMod: boolean; name: string }>(`${keys.oldTranslation}/order`);
	const projects = await convert(core, {
		form: noOptions.form,
		saved: saved && core.lendOne("translation", saved),
		edits: recent.edits,
		replaces: order?.replaces,
		asMod: order?.asMod,
		modName: order?.name,
	});
	for (const held of projects) if (!(await keep(held))) return;
	await forget((key) => key === keys.oldTranslation || key.startsWith(`${keys.oldTranslation}/`));
}
