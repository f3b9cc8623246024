import type { ChangeRow, Pair } from "../../core/api.gen.ts";
import { make } from "../../ui/dom.ts";
import type { Session } from "../session.ts";

export function drawChange(change: ChangeRow): HTMLElement {
	const line = make("inner-change", { where: change.where, old: change.old ?? "", new: change.new ?? "" });
	line.dataset.change = change.old === null ? "added" : change.new === null ? "removed" : "changed";
	return line;
}

/** Makes a button set two copies side by side, or hides it if there are not two. */
export function offerPair({ state }: Session, button: HTMLElement, pair: Pair | null | undefined): void {
	button.hidden = !pair;
	button.onclick = () => state.set({ pair: pair ?? undefined, changeSearch: "", furtherChanges: 0 });
}
