import type { Link, Resolution } from "../core/api.gen.ts";
import { make, showState, slot } from "./dom.ts";

/** One link of "why this copy wins". */
export function drawLink(link: Link): HTMLElement {
	const item = make("chain-link", { source: link.source, partition: link.partition ?? "", reason: link.reason });
	item.dataset.state = link.state;
	showState(slot(item, "state"), link.state);
	return item;
}

/** The framework's mods that touch a resource, the last first. */
export function drawTouches(root: HTMLElement, { mods = [] }: Resolution): void {
	slot(root, "touches").replaceChildren(...mods.map(({ mod, reason }) => make("touch", { mod, reason })));
}
