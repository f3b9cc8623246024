import { make } from "../../ui/dom.ts";
import { type Showing, spotIn } from "./drawer.ts";
import { linked } from "./links.ts";

/** A short text, with its IDs as links, and a mark where a search has led. */
export function drawText(showing: Showing): HTMLElement {
	const { text, links = [] } = showing.inside;
	const { start = 0, end = 0 } = spotIn(showing) ?? {};
	const part = (from: number, to: number) => linked(showing.session, text, links, { from, to });
	const element = make("view-text");
	element.append(...part(end, text.length));
	if (end === 0) return element;
	const mark = make("found-text");
	mark.append(...part(start, end));
	element.prepend(...part(0, start), mark);
	requestAnimationFrame(() => mark.scrollIntoView({ block: "nearest", inline: "nearest" }));
	return element;
}
