// Keeps what the user has made or typed in the browser, so that it survives a reload.

import { effect } from "@preact/signals-core";
import type { DraftStep, Form } from "../../core/api.gen.ts";
import { forget, recall, remember } from "../../storage/database.ts";
import { keys } from "../../storage/keys.ts";
import { byId } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import { Turns } from "../../ui/turns.ts";
import { editFile } from "../editor/open.ts";
import type { UnsavedEdit } from "../editor/state.ts";
import type { Finder } from "../finder/state.ts";
import type { Session } from "../session.ts";

const key = keys.work;

/** Later releases must still read this shape. */
interface KeptWork {
	steps: KeptStep[];
	form: Form;
	references: Record<string, string>;
	finder: Omit<Finder, "targets">;
	edit: UnsavedEdit | undefined;
}

type KeptStep = Omit<DraftStep, "files"> & { filesKey?: string };

type KeptFiles = { path: string; file: Blob }[];

/** The browser copies each file that it stores, so a larger folder must be added again. */
const most = { files: 2000, bytes: 256 * 2 ** 20 };

export async function keepWork(session: Session): Promise<void> {
	offerToContinue(session);
	if (!(await isOnlyKeeper())) return session.state.set({ secondTab: !!navigator.locks });
	const kept = new WeakMap<DraftStep, KeptStep>();
	await bringBack(session, kept);
	const { state } = session;
	const turns = new Turns();
	effect(() => {
		const { steps, form, references, finder, edit } = state;
		let outdated = false;
		state.set({ workKept: false });
		void turns.take(async () => {
			if (outdated) return;
			const keptSteps = await Promise.all(steps.map((step) => keepStep(session, step, kept)));
			const stored = await remember<KeptWork>(key, () => ({ steps: keptSteps, form, references, finder, edit }));
			if (stored)
				await forget((other) => other.startsWith(`${key}/`) && !keptSteps.some(({ filesKey }) => filesKey === other));
			if (!outdated) state.set({ workKept: stored && keptSteps.every(({ kind }, i) => kind === steps[i]?.kind) });
		});
		return () => {
			outdated = true;
		};
	});
}

/** Two tabs would write over each other's work, so only the first keeps any. The wait is for the page before a reload. */
function isOnlyKeeper(): Promise<boolean> {
	return new Promise((resolve) => {
		if (!navigator.locks) return resolve(false);
		const holdForGood = () => new Promise(() => resolve(true));
		navigator.locks.request(key, { signal: AbortSignal.timeout(2000) }, holdForGood).catch(() => resolve(false));
	});
}

async function keepStep({ core }: Session, step: DraftStep, kept: WeakMap<DraftStep, KeptStep>): Promise<KeptStep> {
	const { files, ...rest } = step;
	if (!files) return rest;
	const known = kept.get(step);
	if (known) return known;
	const filesKey = `${key}/${crypto.randomUUID()}`;
	const small = files.length <= most.files && files.reduce((sum, { size }) => sum + size, 0) <= most.bytes;
	const copy = (): KeptFiles => files.map((file) => ({ path: file.path, file: core.bytesOf(file) }));
	const stored = small && (await remember(filesKey, copy));
	const result = stored ? { ...rest, filesKey } : { kind: "await", text: files[0]?.path.split("/")[0] };
	kept.set(step, result);
	return result;
}

async function bringBack(session: Session, kept: WeakMap<DraftStep, KeptStep>): Promise<void> {
	const { state, core } = session;
	const work = await recall<KeptWork>(key);
	if (!work) return;
	const { form, references, finder, edit } = work;
	const typedMeanwhile = state.finder.template || state.finder.pasted;
	state.set({ form, references, edit: state.edit ?? edit });
	if (!typedMeanwhile) state.set({ finder: { ...finder, targets: state.finder.targets } });
	for (const { filesKey, ...step } of work.steps) {
		const files = filesKey ? await recall<KeptFiles>(filesKey) : undefined;
		const taken = await session.retake({ ...step, files: files && (await core.lendMany(files)) }).catch(report);
		if (taken) kept.set(taken, { ...step, filesKey });
	}
}

function offerToContinue(session: Session): void {
	const { state } = session;
	const button = byId("continue-edit");
	button.onclick = () => state.edit && editFile(session, state.edit.name, state.edit.bytes).catch(report);
	effect(() => {
		byId("continue-build").hidden = state.steps.length === 0;
		button.hidden = !state.edit;
		button.textContent = `Continue editing ${state.edit?.name}`;
	});
}
