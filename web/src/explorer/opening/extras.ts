import type { Drop, Opened } from "../../core/api.gen.ts";
import { report, showNote } from "../../ui/notices.ts";
import { addFiles, filesNamed } from "../build/adding.ts";
import { editFile } from "../editor/open.ts";
import { openProject } from "../project/files.ts";
import type { Session } from "../session.ts";
import { noQuery } from "../state.ts";
import { importSheets } from "../text/files.ts";

/** Acts on what a drop brought that is no part of a game: lists of names, projects, resources, sheets and a text. */
export async function takeExtras(session: Session, opened: Opened, drop: Drop): Promise<void> {
	const { state, core, names, labels } = session;
	if (opened.labels.length > 0) await labels.adoptFiles(opened.labels).catch(report);
	const promptForGame = (loaded: boolean) => {
		if (loaded && !session.working) showNote("The hash list is loaded. Now open a game or a mod.");
	};
	for (const list of opened.lists) {
		const load = () => names.adopt(list).then(promptForGame, report);
		if (list.offer) showNote(list.offer, { label: "Use it", run: load });
		else await load();
	}
	if (opened.overview?.system === "glacier") void names.supply();
	for (const file of opened.projects) await openProject(session, file).catch(report);
	if (opened.loose) {
		session.history.arrive({
			tab: "resources",
			query: noQuery,
			choice: opened.lone ? { name: opened.lone } : undefined,
		});
	}
	if (opened.forProject.length > 0) {
		const taken = await addFiles(session, filesNamed(drop.files, opened.forProject), drop.unpacked).catch(report);
		if (taken) state.set({ tab: "build", projectShown: opened.lone ? { name: opened.lone } : undefined });
	}
	if (opened.sheets.length > 0) {
		state.set({ tab: "text" });
		await importSheets(session, opened.sheets).catch(report);
	}
	if (opened.text) await editFile(session, opened.text.path, core.bytesOf(opened.text));
}
