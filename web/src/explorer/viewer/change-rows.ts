import type { ChangeRow, Pair } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import type { Session } from "../session.ts";
import { linked, type Stretch } from "./links.ts";

export function drawChange(session: Session, change: ChangeRow): HTMLElement {
	const line = make("inner-change");
	line.dataset.change = change.old === null ? "added" : change.new === null ? "removed" : "changed";
	slot(line, "where").append(...linked(session, change.where, change.whereLinks));
	for (const side of ["old", "new"] as const) {
		const parts = change[`${side}Parts`];
		const draw = parts?.some(Boolean) ? markWords(parts) : undefined;
		slot(line, side).append(...linked(session, change[side] ?? "", change[`${side}Links`], { draw }));
		slot(line, side).toggleAttribute("data-marked", !!draw);
	}
	return line;
}

/** The parts are alike and different in turn. */
function markWords(parts: string[]): Stretch {
	return (from, to) => {
		let start = 0;
		return parts.map((part, at) => {
			const text = part.slice(Math.max(0, from - start), Math.max(0, to - start));
			start += part.length;
			return at % 2 && text ? make("changed-words", { text }) : text;
		});
	};
}

/** Makes a button set two copies side by side, or hides it if there are not two. */
export function offerPair({ state }: Session, button: HTMLElement, pair: Pair | null | undefined): void {
	button.hidden = !pair;
	button.onclick = () => state.set({ pair: pair ?? undefined, changeSearch: "", furtherChanges: 0 });
}
