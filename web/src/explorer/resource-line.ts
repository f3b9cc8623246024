import type { Error as Fault, Listed } from "../core/api.gen.ts";
import { make, slot } from "../ui/dom.ts";
import type { Session } from "./session.ts";

/** A filled template that begins with a link to a resource. */
export function drawResource(session: Session, template: string, { choice, label, partition }: Listed): HTMLElement {
	const line = make(template, { name: choice.name, label, partition });
	slot(line, "name").onclick = () => session.reveal(choice);
	return line;
}

/** What a dialog about a resource is headed with. */
export const titleOf = ({ choice, label }: Listed): string => label || choice.name;

export const drawUnreadable = ({ file, cause, fix }: Fault): HTMLElement =>
	make("unreadable", { file: file && `${file}:`, cause, fix });
