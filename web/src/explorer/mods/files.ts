// A package, a pack or a folder, with its switch and its number or name.
import type { FileControl } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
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
export function drawPlace(session: Session, { id, on, place }: FileControl): HTMLElement[] {
	if (!place) return [];
	const label = make("file-place");
	const field = slot(label, "place", HTMLInputElement);
	field.dataset.file = id;
	field.defaultValue = place;
	field.disabled = !on;
	field.ariaLabel = `${session.state.overview?.system === "c4" ? "Name" : "Patch number"} of ${id}`;
	changeOnInput(session, field, () => ({ kind: "place", file: id, to: field.value }));
	return [label];
}
