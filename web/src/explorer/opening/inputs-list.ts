import { effect } from "@preact/signals-core";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";

/** What was opened, each with the way to take it out again. */
export function setUpInputs(session: Session): void {
	const panel = byId("inputs");
	addEventListener("click", (event) => event.composedPath().includes(panel) || panel.removeAttribute("open"));
	panel.onkeydown = ({ key }) => void (key === "Escape" && panel.removeAttribute("open"));
	effect(() => {
		const inputs = session.state.overview?.inputs ?? [];
		const list = slot(panel, "list");
		if (list.contains(document.activeElement)) panel.querySelector("summary")?.focus();
		fill(panel, { count: `(${formatCount(inputs.length)})` });
		const lines = inputs.map(({ id, name, note }) => {
			const line = make("input-line", { name, note });
			const button = slot(line, "remove");
			button.ariaLabel = `Remove ${name}`;
			button.onclick = () => session.add({ remove: id }).catch(report);
			return line;
		});
		list.replaceChildren(...lines);
	});
}
