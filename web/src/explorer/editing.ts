import type { PlacedFile } from "../ui/drop.ts";
import type { EditorDialog, Intent } from "./editor-dialog.ts";
import type { Session } from "./session.ts";

let dialog: Promise<EditorDialog> | undefined;

/** Opens a file in the editor, whose code is fetched when it is first needed. */
async function editFile(session: Session, name: string, file: Blob, intent: Intent = {}): Promise<void> {
	dialog ??= import("./editor-dialog.ts").then(({ EditorDialog }) => new EditorDialog(session));
	// A copy, so that the edit outlives a change to the file on disk.
	await (await dialog).open(name, new Blob([await file.arrayBuffer()]), intent);
}

export async function editDefinition(session: Session, intent?: Intent): Promise<void> {
	const { result, output } = await session.core.produce("definition", {});
	await editFile(session, result, output, intent);
}

/** Opens a lone thumbs.dat in the editor, and returns the files that are left to mount. */
export async function takeEditable(session: Session, files: PlacedFile[]): Promise<PlacedFile[]> {
	const [only, ...others] = files;
	if (!only || others.length > 0 || (await session.core.call("editFind", session.core.lend(files))).length === 0)
		return files;
	await editFile(session, only.file.name, only.file);
	return [];
}
