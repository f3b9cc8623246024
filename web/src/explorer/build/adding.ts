// The ways that resources get into the project.
import type { Input, File as LentFile, Selection, Unpacked } from "../../core/api.gen.ts";
import { runJob } from "../../ui/job.ts";
import { clearNotices, report, showFaults, showNotes } from "../../ui/notices.ts";
import { unpackArchives } from "../archives.ts";
import { encodeAdded } from "../pictures/added.ts";
import { Batch, type GivenFile } from "../project/batch.ts";
import type { Session } from "../session.ts";
import { importSheets } from "../text/files.ts";

const notCopied =
	"These files are too many or too large to copy into the browser, so they are read where they lie. " +
	"Leave them as they are until you have built, and add them again after a reload.";

const isPacked = ({ path }: LentFile) => /\.(7z|rar)$/i.test(path);

/** Swaps each 7z and RAR for a ZIP, which Go can read again after a reload. known has those that are unpacked already. */
async function withZips({ core }: Session, lent: LentFile[], known: Unpacked[]): Promise<GivenFile[]> {
	const packed = lent.filter((file) => isPacked(file) && !known.some(({ handle }) => handle === file.handle));
	const unpacked = packed.length > 0 ? [...known, ...(await unpackArchives(core, packed))] : known;
	return lent.flatMap((file): GivenFile[] => {
		const { zip, problem } = unpacked.find(({ handle }) => handle === file.handle) ?? {};
		if (problem) showFaults([{ ...problem, file: file.path }]);
		if (zip) return [{ path: `${file.path}.zip`, file: core.bytesOf(zip), original: core.bytesOf(file) }];
		return problem ? [] : [{ path: file.path, file: core.bytesOf(file) }];
	});
}

/** Adds resources, packages, archives of them and sheets. Resolves to whether any but sheets were taken. */
export async function addFiles(session: Session, lent: LentFile[], unpacked: Unpacked[] = []): Promise<boolean> {
	// Files from different folders can be chosen together, and many mods have one name. Each of those is added apart.
	const rounds: LentFile[][] = [];
	const counts = new Map<string, number>();
	for (const file of lent) {
		const round = counts.get(file.path) ?? 0;
		counts.set(file.path, round + 1);
		rounds[round] ??= [];
		rounds[round].push(file);
	}
	let taken = false;
	for (const files of rounds) taken = (await addBatch(session, files, unpacked)) || taken;
	return taken;
}

async function addBatch(session: Session, lent: LentFile[], unpacked: Unpacked[]): Promise<boolean> {
	const { core, projects, state } = session;
	const files = await withZips(session, lent, unpacked);
	if (files.length === 0) return false;
	await projects.ready();
	// Real files that come with no game are not meant for the project of a sample.
	if ((!state.overview || state.overview.loose) && projects.state.summary.madeUp) await projects.create();
	let isCopied = true;
	const added = await runJob("Adding to the project", async (options) => {
		const batch = await Batch.of(files);
		isCopied = !!batch.copy;
		const given = await batch.lend(core, options, lent.some(isPacked) ? undefined : lent);
		return projects.change(() => core.call("addFiles", given, options), { batch });
	});
	showFaults(added.problems);
	showNotes(added.taken && !isCopied ? [notCopied, ...added.notes] : added.notes);
	// The page stays in use meanwhile, and the project says which pictures it still lacks.
	if (added.pictures.length > 0) encodeAdded(session, added.pictures).catch(report);
	if (added.sheets.length > 0) {
		state.set({ tab: "text" });
		await importSheets(session, added.sheets);
	}
	return added.taken;
}

/** The files of a drop that came as one of these folders, archives or loose files. */
export function filesNamed(files: LentFile[] = [], names: string[]): LentFile[] {
	const wanted = new Set(names);
	return files.filter(({ path }) => wanted.has(path.split("/", 1)[0] ?? "") && !path.endsWith("/"));
}

/** Adds package mods that are open, one after another, so that the later wins. */
export async function addOpenMods(session: Session, mods: Input[]): Promise<void> {
	clearNotices();
	for (const mod of mods) {
		const drop = session.state.drops.find(({ files }) => files?.[0]?.handle === mod.drop);
		await addFiles(session, filesNamed(drop?.files, [mod.name]), drop?.unpacked);
	}
}

export async function pick({ core, projects, state }: Session, selection: Selection): Promise<void> {
	clearNotices();
	const notes = await runJob("Adding to the project", (options) =>
		projects.change(() => core.call("pick", selection, options), { reloads: false }),
	);
	showNotes(notes);
	state.set({ tab: "build" });
}
