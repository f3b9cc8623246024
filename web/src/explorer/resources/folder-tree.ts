import { computed, effect } from "@preact/signals-core";
import type { Group } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { walkByArrows } from "../../ui/arrows.ts";
import { byId, make, replaceButtons, slot } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import type { Session } from "../session.ts";
import { noQuery } from "../state.ts";

/** The folders of the known paths, each listed when it is opened. */
export function setUpFolderTree(session: Session): void {
	const { state, core } = session;
	const root = byId("folders");
	const panel = byId("folders-panel", HTMLDetailsElement);
	panel.ontoggle = () => state.set({ foldersShown: panel.open });

	// Each folder's listing is kept for as long as the game and its names stay the same.
	const kept = computed(() => session.about(new Map<string, Group[]>()));
	const listings = Answer.to({
		label: "Listing folders",
		wanted: () => state.foldersShown,
		question: () => kept.value && { known: kept.value, folders: ["", ...state.openFolders] },
		async ask({ known, folders }, options) {
			for (const folder of folders.filter((each) => !known.has(each))) {
				const groups = await core.call("groups", { query: { ...noQuery, folder }, by: "folder" }, options);
				const named = groups.filter((group) => group.key);
				known.set(
					folder,
					named.sort((a, b) => a.label.localeCompare(b.label)),
				);
			}
			return new Map(folders.map((folder) => [folder, known.get(folder) ?? []]));
		},
	});

	// A click shows the folder and opens it; a second closes it and lifts the filter.
	function toggle({ key, divisible }: Group): void {
		const opening = state.query.folder !== key;
		const others = state.openFolders.filter((folder) => (opening ? folder !== key : !folder.startsWith(key)));
		session.ask({ folder: opening ? key : "" });
		if (divisible) state.set({ openFolders: opening ? [...others, key] : others });
	}

	function draw(group: Group, open: Map<string, Group[]>): HTMLElement {
		const { key, label, count, divisible } = group;
		const item = make("folder", { label, count: formatCount(count) });
		const button = slot(item, "pick", HTMLButtonElement);
		button.value = key;
		button.ariaExpanded = divisible ? String(open.has(key)) : null;
		button.onclick = () => toggle(group);
		slot(item, "children").append(...(open.get(key) ?? []).map((child) => draw(child, open)));
		return item;
	}

	effect(() => {
		const open = listings.value ?? new Map<string, Group[]>();
		byId("no-folders").hidden = open.get("")?.length !== 0;
		replaceButtons(
			root,
			(open.get("") ?? []).map((group) => draw(group, open)),
		);
		walkByArrows(root);
		return effect(() => {
			const { folder } = state.query;
			for (const button of root.querySelectorAll("button"))
				button.ariaCurrent = button.value === folder ? "true" : null;
		});
	});
}
