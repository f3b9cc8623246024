import type { IDLink } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import type { Session } from "../session.ts";
import { noQuery } from "../state.ts";

/** Draws a stretch of a text. */
export type Stretch = (from: number, to: number) => (string | Node)[];

/** A stretch of a text, with each ID in it as a link to what it names. draw may mark parts, inside a link too. */
export function linked(
	session: Session,
	text: string,
	links: IDLink[] = [],
	{ from = 0, to = text.length, draw = (start, end) => [text.slice(start, end)] }: Drawing = {},
): (string | Node)[] {
	let at = from;
	const parts = links
		.filter(({ start, end }) => start >= from && end <= to)
		.flatMap((link) => {
			const button = make("id-link");
			button.append(...draw(link.start, link.end));
			button.onclick = () => follow(session, link);
			const before = draw(at, link.start);
			at = link.end;
			return [...before, button];
		});
	return [...parts, ...draw(at, to)];
}

/** Makes links of the IDs in a slot that holds a sentence. */
export function linkSlot(session: Session, within: HTMLElement, name: string, links?: IDLink[] | null): HTMLElement {
	const sentence = slot(within, name);
	if (links) sentence.replaceChildren(...linked(session, sentence.textContent ?? "", links));
	return within;
}

interface Drawing {
	from?: number;
	to?: number;
	draw?: Stretch;
}

export function follow(session: Session, { id, choice, key }: IDLink): void {
	if (choice) {
		session.showSpot(choice, { key });
		return;
	}
	const { state, history } = session;
	state.set({ followedID: id });
	history.go({ tab: "resources", query: { ...noQuery, from: state.query.from, text: id, inside: true } });
}
