import type { ModChange, SourceCard } from "../../core/api.gen.ts";
import { drawAgain, fill, make, slot, updateList } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { changeWhatIf } from "../what-if.ts";

/** A mod's card: what it wins, loses and has alone. */
export function drawModCard(session: Session, card: SourceCard): HTMLElement {
	const { standing } = card;
	const element = fill(drawSource(session, "mod-card", card), {
		partition: standing?.partition ?? "",
		mod: standing?.mod ?? "",
	});
	slot(element, "contents").onclick = () =>
		session.state.set({ modShown: { name: card.onDisk, mod: "", packages: [card.onDisk], page: 0 } });
	slot(element, "contents").hidden = !card.viewable;
	slot(element, "overridden").hidden = !standing?.whollyOverridden;
	slot(element, "standing").hidden = !standing;
	for (const share of ["wins", "loses", "alone"] as const) {
		const count = standing?.[share] ?? 0;
		fill(element, { [share]: formatCount(count) });
		const bar = element.querySelector<HTMLElement>(`.shares [data-share=${share}]`);
		if (bar && count > 0) bar.style.flexGrow = String(count);
		else bar?.remove();
	}
	return element;
}

/** A source's name, with its switch and its number or name. */
export function drawSource(session: Session, template: string, card: SourceCard): HTMLElement {
	const renamed = card.name === card.onDisk.split("/").at(-1) ? "" : `as ${card.name}`;
	const element = make(template, { name: card.onDisk, renamed, note: card.note });
	element.dataset.source = card.onDisk;
	const on = slot(element, "on", HTMLInputElement);
	const place = slot(element, "place", HTMLInputElement);
	const reset = () => {
		on.checked = card.on;
		place.value = card.place;
	};
	const apply = (change: ModChange) =>
		changeWhatIf(session, change).catch((error) => {
			reset();
			report(error);
		});
	reset();
	slot(element, "placing").hidden = !card.place;
	place.disabled = !card.on;
	element.addEventListener("change", () => drawAgain(element));
	on.onchange = () => apply({ kind: "switch", file: card.onDisk, on: on.checked });
	place.onchange = () => apply({ kind: "place", file: card.onDisk, to: place.value });
	return element;
}

/** Updates a list's sources, and leaves the focus on the same control of the same one. */
export function updateSources(list: HTMLElement, cards: SourceCard[], draw: (card: SourceCard) => HTMLElement): void {
	const focused = document.activeElement;
	const holder = list.contains(focused) ? focused?.closest<HTMLElement>("[data-source]") : undefined;
	updateList(list, cards, draw);
	const successor = list.children[cards.findIndex(({ onDisk }) => onDisk === holder?.dataset.source)];
	if (successor) slot(successor, focused?.getAttribute("data-slot") ?? "on").focus({ preventScroll: true });
}
