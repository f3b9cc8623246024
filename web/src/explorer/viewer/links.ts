import type { IDLink } from "../../core/api.gen.ts";
import { make } from "../../ui/dom.ts";
import type { Session } from "../session.ts";
import { noQuery } from "../state.ts";

/** A stretch of a text, with each ID in it as a link to what it names. */
export function linked(session: Session, text: string, links: IDLink[], from = 0, to = text.length): (string | Node)[] {
	let at = from;
	const parts = links
		.filter(({ start, end }) => start >= from && end <= to)
		.flatMap((link) => {
			const id = text.slice(link.start, link.end);
			const button = make("id-link", { text: id });
			button.onclick = () => follow(session, link, id);
			const before = text.slice(at, link.start);
			at = link.end;
			return [before, button];
		});
	return [...parts, text.slice(at, to)];
}

function follow(session: Session, { choice, key }: IDLink, id: string): void {
	if (choice) {
		session.showSpot(choice, { key });
		return;
	}
	const { state, history } = session;
	state.set({ followedID: id });
	history.go({ tab: "resources", query: { ...noQuery, from: state.query.from, text: id, inside: true } });
}
