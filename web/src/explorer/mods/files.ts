// A package, a pack or a folder, with its switch and its number or name.
import type { FileControl } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import { report, showNotes } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";
import { changeOnInput } from "./controls.ts";

export function drawFile(session: Session, file: FileControl): HTMLElement {
	const { id, name, note } = file;
	const line = make("mod-file", { name: id, renamed: name === id.split("/").at(-1) ? "" : `as ${name}`, note });
	const on = slot(line, "on", HTMLInputElement);
	on.defaultChecked = file.on;
	changeOnInput(session, on, () => ({ kind: "switch", file: id, on: on.checked }));
	line.append(...drawPlace(session, file));
	return line;
}

/** The field for a file's number or name. There is none if that cannot be changed. */
export function drawPlace(session: Session, file: FileControl): HTMLElement[] {
	const { id, on, place } = file;
	if (!place) return [];
	const label = make("file-place");
	const field = slot(label, "place", HTMLInputElement);
	field.dataset.file = id;
	field.defaultValue = place;
	field.disabled = !on;
	field.ariaLabel = `${session.state.overview?.system === "c4" ? "Name" : "Patch number"} of ${id}`;
	changeOnInput(session, field, () => ({ kind: "place", file: id, to: field.value }));
	return file.saveSize > 0 ? [label, drawSave(session, file)] : [label];
}

/** Saves a patch with its new number in both its name and its header. */
function drawSave(session: Session, { id, name, saveSize: size }: FileControl): HTMLElement {
	const button = make("file-save");
	button.ariaLabel = `Save as ${name}`;
	button.title = button.ariaLabel;
	button.onclick = () =>
		session
			.inTurn(() => save({ name, size }, (options) => session.core.produce("saveRenumbered", { file: id }, options)))
			.then(showNotes, report);
	return button;
}
