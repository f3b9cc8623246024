import type { Group } from "../core/api.gen.ts";
import { walkByArrows } from "../ui/arrows.ts";
import { byId, make, slot } from "../ui/dom.ts";
import { formatCount } from "../ui/format.ts";
import { runJob } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { noQuery, type Session } from "./session.ts";

/** The folders of the known paths, each listed when it is opened. */
export function setUpFolderTree(session: Session): void {
	const root = byId("folders");
	const panel = byId("folders-panel", HTMLDetailsElement);

	async function list(into: HTMLElement, folder: string): Promise<void> {
		const request = { query: { ...noQuery, folder }, by: "folder" };
		const groups = await runJob("Listing folders", (options) => session.core.call("groups", request, options));
		const folders = groups.filter((group) => group.key).sort((a, b) => a.label.localeCompare(b.label));
		if (into === root) byId("no-folders").hidden = folders.length > 0;
		into.replaceChildren(...folders.map(draw));
		walkByArrows(root);
		mark();
	}

	function draw({ key, label, count, divisible }: Group): HTMLElement {
		const item = make("folder", { label, count: formatCount(count) });
		const button = slot(item, "pick", HTMLButtonElement);
		const children = slot(item, "children");
		button.value = key;
		button.ariaExpanded = divisible ? "false" : null;
		// A click shows the folder and opens it; a second closes it and lifts the filter.
		button.onclick = () => {
			const opening = session.query.folder !== key;
			session.ask({ folder: opening ? key : "" });
			if (!divisible) return;
			button.ariaExpanded = String(opening);
			if (!opening) children.replaceChildren();
			else if (!children.hasChildNodes()) list(children, key).catch(report);
			walkByArrows(root);
		};
		return item;
	}

	function mark(): void {
		for (const button of root.querySelectorAll("button")) {
			button.ariaCurrent = button.value === session.query.folder ? "true" : null;
		}
	}

	const refresh = () => {
		root.replaceChildren();
		if (panel.open && session.overview) list(root, "").catch(report);
	};
	panel.ontoggle = refresh;
	session.on("game", refresh);
	session.on("names", refresh);
	session.on("query", mark);
}
