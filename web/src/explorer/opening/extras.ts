import type { Opened } from "../../core/api.gen.ts";
import { report, showNote } from "../../ui/notices.ts";
import { editFile } from "../editor/open.ts";
import type { Session } from "../session.ts";
import { importSheets } from "../text/files.ts";

/** Acts on what a drop brought that is no part of a game: lists of names, sheets, and a text to edit. */
export async function takeExtras(session: Session, opened: Opened): Promise<void> {
	const { state, core, names, labels } = session;
	if (opened.labels.length > 0) await labels.adopt(opened.labels).catch(report);
	const promptForGame = (loaded: boolean) => {
		if (loaded && !session.working) showNote("The hash list is loaded. Now open a game or a mod.");
	};
	for (const list of opened.lists) {
		const load = () => names.adopt(list).then(promptForGame, report);
		if (list.offer) showNote(list.offer, { label: "Use it", run: load });
		else await load();
	}
	if (opened.overview?.system === "glacier") void names.supply();
	if (opened.sheets.length > 0) {
		state.set({ tab: "text" });
		await importSheets(session, opened.sheets).catch(report);
	}
	if (opened.text) await editFile(session, opened.text.path, core.bytesOf(opened.text));
}
