import type { Session } from "../session.ts";
import type { EditorDialog, Intent } from "./dialog.ts";

let dialog: Promise<EditorDialog> | undefined;

/** Opens a file in the editor, whose code is fetched when it is first needed. */
export async function editFile(session: Session, name: string, file: Blob, intent: Intent = {}): Promise<void> {
	dialog ??= import("./dialog.ts").then(({ EditorDialog }) => new EditorDialog(session));
	// A copy, so that the edit outlives a change to the file on disk.
	await (await dialog).open(name, new Blob([await file.arrayBuffer()]), intent);
}

export async function editDefinition(session: Session, intent?: Intent): Promise<void> {
	const { result, output } = await session.core.produce("definition", {});
	await editFile(session, result, output, intent);
}
