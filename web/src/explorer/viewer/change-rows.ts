import type { ChangeRow, Pair } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import type { Session } from "../session.ts";

export function drawChange(change: ChangeRow): HTMLElement {
	const line = make("inner-change", { where: change.where, old: change.old ?? "", new: change.new ?? "" });
	line.dataset.change = change.old === null ? "added" : change.new === null ? "removed" : "changed";
	markWords(slot(line, "old"), change.oldParts);
	markWords(slot(line, "new"), change.newParts);
	return line;
}

/** The parts are alike and different in turn. */
function markWords(place: HTMLElement, parts: string[] | undefined): void {
	if (!parts?.some(Boolean)) return;
	place.replaceChildren(...parts.map((text, at) => (at % 2 && text ? make("changed-words", { text }) : text)));
	place.dataset.marked = "";
}

/** Makes a button set two copies side by side, or hides it if there are not two. */
export function offerPair({ state }: Session, button: HTMLElement, pair: Pair | null | undefined): void {
	button.hidden = !pair;
	button.onclick = () => state.set({ pair: pair ?? undefined, changeSearch: "", furtherChanges: 0 });
}
