// Keeps the finder's fields and unsaved edits in the browser, so that they survive a reload.

import { effect } from "@preact/signals-core";
import { recall, remember } from "../../storage/database.ts";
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
	finder: Omit<Finder, "targets">;
	edit: UnsavedEdit | undefined;
}

export async function keepWork(session: Session): Promise<void> {
	offerToContinue(session);
	if (!(await isOnlyKeeper())) return;
	await bringBack(session);
	const { state } = session;
	const turns = new Turns();
	effect(() => {
		const { finder, edit } = state;
		let outdated = false;
		state.set({ workKept: false });
		void turns.take(async () => {
			if (outdated) return;
			// The key may still have a draft that has yet to become a project.
			const stored = await remember<KeptWork>(key, (old) => ({ ...old, finder, edit }));
			if (!outdated) state.set({ workKept: stored });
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

async function bringBack({ state }: Session): Promise<void> {
	const work = await recall<KeptWork>(key);
	if (!work) return;
	const typedMeanwhile = state.finder.template || state.finder.pasted;
	state.set({ edit: state.edit ?? work.edit });
	if (!typedMeanwhile) state.set({ finder: { ...work.finder, targets: state.finder.targets } });
}

function offerToContinue(session: Session): void {
	const { state } = session;
	const button = byId("continue-edit");
	button.onclick = () => state.edit && editFile(session, state.edit.name, state.edit.bytes).catch(report);
	effect(() => {
		button.hidden = !state.edit;
		button.textContent = `Continue editing ${state.edit?.name}`;
	});
}
