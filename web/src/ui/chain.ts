import type { Link } from "../core/api.gen.ts";
import { make, showState, slot } from "./dom.ts";

/** One link of "why this copy wins". */
export function drawLink(link: Link): HTMLElement {
	const item = make("chain-link", { source: link.source, partition: link.partition ?? "", reason: link.reason });
	item.dataset.state = link.state;
	showState(slot(item, "state"), link.state);
	return item;
}
