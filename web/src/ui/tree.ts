import type { Level, Node } from "../core/api.gen.ts";
import { make, slot } from "./dom.ts";
import { formatCount } from "./format.ts";

export interface TreeActions {
	partition(id: string): void;
	source?(name: string): void;
}

/** The partition tree, or C4's sources, each with its stack of packages in load order. */
export function drawTree(nodes: Node[], actions: TreeActions): HTMLElement[] {
	return nodes.map((node) => {
		const item = make("tree-node", { label: node.label, note: node.note });
		const head = slot(item, "head", HTMLButtonElement);
		head.value = node.id;
		head.disabled = node.id === "";
		head.onclick = () => actions.partition(node.id);
		const sources = node.sources.map((source) => {
			const line = make("tree-source", { name: source.name, tag: source.tag, count: formatCount(source.count) });
			const button = slot(line, "pick", HTMLButtonElement);
			button.value = source.name;
			button.title = source.note || source.name;
			button.disabled = !actions.source;
			button.dataset.loads = String(source.loads);
			button.onclick = () => actions.source?.(source.name);
			return line;
		});
		slot(item, "sources").replaceChildren(...sources);
		slot(item, "children").replaceChildren(...drawTree(node.children, actions));
		return item;
	});
}

/** Marks the partition that the game is seen from, and the source that is picked. */
export function markTree(tree: HTMLElement, partition: string, source = ""): void {
	for (const button of tree.querySelectorAll("button")) {
		const wanted = button.dataset.slot === "head" ? partition : source;
		button.setAttribute("aria-pressed", String(wanted !== "" && button.value === wanted));
	}
}

export const flatten = (nodes: Node[]): Node[] => nodes.flatMap((node) => [node, ...flatten(node.children)]);

export function optionGroup(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement[] {
	const group = Object.assign(document.createElement("optgroup"), { label });
	group.append(...options);
	return options.length > 0 ? [group] : [];
}

const partitionOptions = (tree: Node[]): HTMLOptionElement[] =>
	flatten(tree).flatMap((node) => (node.id ? [new Option(node.label, node.id)] : []));

/** Fills a "Partition or level" list, below its first option. */
export function listViewpoints(select: HTMLSelectElement, tree: Node[], levels: Level[]): void {
	const scenes = levels.map((level) => new Option(level.path.split("/").slice(-2).join("/"), level.path));
	select.replaceChildren(
		select.options[0] ?? "",
		...optionGroup("Partitions", partitionOptions(tree)),
		...optionGroup("Levels", scenes),
	);
}

export const partitionOf = (from: string, levels: Level[]): string =>
	levels.find((level) => level.path === from)?.partition ?? from;
