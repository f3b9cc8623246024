// Opens inputs again from their handles, and asks the user for those that have none.
import { computed, effect, untracked } from "@preact/signals-core";
import type { Input } from "../../core/api.gen.ts";
import { Cancelled } from "../../ui/core.ts";
import { byId } from "../../ui/dom.ts";
import { emptyFolder, type PlacedFile } from "../../ui/drop.ts";
import { formatList } from "../../ui/format.ts";
import { runJob } from "../../ui/job.ts";
import { report, showNote } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import type { KeptInput } from "./kept-games.ts";

declare global {
	interface FileSystemHandle {
		requestPermission?(options: { mode: "read" }): Promise<PermissionState>;
	}
}

/** An open input as it is kept, with the handle that came with its drop. */
export async function keptInput(session: Session, { name, folder, drop }: Input): Promise<KeptInput> {
	const own = session.state.drops.find(({ files }) => files?.[0]?.handle === drop);
	const handles = (own && (await session.handles.get(own))) ?? [];
	return { name, folder, handle: handles.find((handle) => handle.name === name) };
}

/** Names inputs for a sentence that asks for them. */
export const inputNames = (inputs: Pick<KeptInput, "name" | "folder">[]): string =>
	formatList(inputs.map(({ name, folder }) => (folder ? `the folder “${name}”` : `“${name}”`)));

export const openChooser = (folder: boolean): void => byId(folder ? "open-folder" : "open-files").click();

const handlesOf = (inputs: KeptInput[]) => Promise.resolve(inputs.flatMap(({ handle }) => handle ?? []));

/**
 * The browser asks only just after a click, so this must come before anything slow. It never resolves if the user
 * ignores the question. A refusal shows when reading.
 */
export async function askToRead(inputs: KeptInput[]): Promise<void> {
	for (const { handle } of inputs) await handle?.requestPermission?.({ mode: "read" }).catch(() => {});
}

/**
 * Opens each drop in turn. An input that cannot be reached stops no other: it is laid as a missing one, which keeps
 * its place and is named in every verdict until it is chosen again or removed.
 */
export async function reopenDrops(session: Session, drops: KeptInput[][]): Promise<void> {
	const { state } = session;
	const { worker } = state;
	let cancelled = false;
	let missing: KeptInput[] = [];
	for (const inputs of drops) {
		try {
			missing.push(...(cancelled ? inputs : await openReachable(session, inputs)));
		} catch (error) {
			report(error);
			cancelled = error instanceof Cancelled;
			missing.push(...inputs);
		}
		// The user closed the game meanwhile.
		if (state.worker !== worker) throw new Cancelled();
		if (missing.length === 0 || !state.overview) continue;
		const names = missing.map(({ name, folder }) => ({ path: folder ? `${name}/` : name, file: new File([], name) }));
		await session.addFiles(names, { missing: true, handles: handlesOf(missing) });
		missing = [];
	}
	if (cancelled && !state.overview) throw new Cancelled();
}

/** Resolves to the inputs that could not be reached. */
async function openReachable(session: Session, inputs: KeptInput[]): Promise<KeptInput[]> {
	const listed = await runJob("Listing files", async ({ signal }) => {
		const all = await Promise.all(inputs.map(({ handle }) => handle && filesOf(handle, "", signal).catch(() => {})));
		if (signal?.aborted) throw new Cancelled();
		return all;
	});
	const files = listed.flatMap((found) => found ?? []);
	if (files.length > 0) await session.addFiles(files, { handles: handlesOf(inputs) });
	return inputs.filter((_, i) => !listed[i]);
}

async function filesOf(handle: FileSystemHandle, folder: string, signal?: AbortSignal): Promise<PlacedFile[]> {
	signal?.throwIfAborted();
	const path = folder + handle.name;
	if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
	const children: FileSystemHandle[] = [];
	for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
	if (children.length === 0) return [emptyFolder(path)];
	return (await Promise.all(children.map((child) => filesOf(child, `${path}/`, signal)))).flat();
}

/** Keeps a notice up for as long as any input is missing, with the ways to give it again. */
export function askForMissing(session: Session): void {
	const missing = () => session.state.overview?.inputs.filter((input) => input.missing) ?? [];
	// A what-if changes the overview too, and must not bring back a notice that was dismissed.
	const ids = computed(() => String(missing().map(({ id }) => id)));
	effect(() => {
		if (!ids.value) return;
		let outdated = false;
		let notice: HTMLElement | undefined;
		void untracked(() => Promise.all(missing().map((input) => keptInput(session, input)))).then((inputs) => {
			if (!outdated) notice = showMissing(session, inputs);
		});
		return () => {
			outdated = true;
			notice?.remove();
		};
	});
}

function showMissing(session: Session, inputs: KeptInput[]): HTMLElement {
	const retried = inputs.filter(({ handle }) => handle);
	const retry = () => askToRead(retried).then(() => reopenDrops(session, [retried]));
	const actions = [
		{ offered: inputs.some(({ folder }) => folder), label: "Choose the folder", run: () => openChooser(true) },
		{ offered: inputs.some(({ folder }) => !folder), label: "Choose files", run: () => openChooser(false) },
		{ offered: retried.length > 0, label: "Try again", run: () => retry().catch(report) },
	];
	const [it, was] = inputs.length === 1 ? ["it", "was"] : ["them", "were"];
	return showNote(
		`Last time ${inputNames(inputs)} ${was} open too. Choose ${it} again, or remove ${it} under “What is open”.`,
		...actions.filter(({ offered }) => offered).map((action) => ({ ...action, standing: true, stays: true })),
	);
}
