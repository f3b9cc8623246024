import type { Error as Fault } from "../core/api.gen.ts";
import { make, slot } from "../ui/dom.ts";
import type { Session } from "./session.ts";

interface Listed {
	name: string;
	label: string;
	partition?: string;
}

/** A filled template that begins with a link to a resource. */
export function drawResource(session: Session, template: string, { name, label, partition = "" }: Listed): HTMLElement {
	const line = make(template, { name, label, partition });
	slot(line, "name").onclick = () => session.reveal(name);
	return line;
}

export const drawUnreadable = ({ file, cause, fix }: Fault): HTMLElement =>
	make("unreadable", { file: file && `${file}:`, cause, fix });
