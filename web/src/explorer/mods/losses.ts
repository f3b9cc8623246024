// "What is lost?": a card for each two mods, and the list of the resources that mods share.
import type { Listed, LossCard, ModsPage, OverlapRow, SharedRow } from "../../core/api.gen.ts";
import { byId, fill, make, slot, updateList } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { report } from "../../ui/notices.ts";
import { bind, bindChecked } from "../../ui/state.ts";
import { drawResource } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { shareResource } from "../sharing.ts";
import { linkSlot } from "../viewer/links.ts";

export function setUpLosses({ state }: Session): void {
	bind(
		byId("shared-search", HTMLInputElement),
		() => state.sharedSearch,
		(sharedSearch) => state.set({ sharedSearch }),
	);
	bind(
		byId("shared-mod", HTMLSelectElement),
		() => state.sharedBy,
		(sharedBy) => state.set({ sharedBy }),
	);
	bindChecked(
		byId("with-harmless", HTMLInputElement),
		() => state.withHarmless,
		(withHarmless) => state.set({ withHarmless }),
	);
	for (const list of ["shared", "more-losses"])
		slot(byId(list), "further").onclick = () => state.set({ furtherOverlaps: state.furtherOverlaps + 1 });
}

export function drawLosses(session: Session, page: ModsPage): void {
	updateList(byId("losses"), page.losses, (loss) => drawLoss(session, loss));
	fill(byId("more-losses"), { more: page.moreLosses });
	drawShared(session, page);
}

function drawShared(session: Session, { shared, moreShared, lostCount, harmlessCount, mods }: ModsPage): void {
	const { state } = session;
	const hint = harmlessCount > 0 && !state.withHarmless ? " The harmless ones are not shown." : "";
	const where = lostCount > 0 ? `The conflicts are in ${formatCount(lostCount)} of them.` : "None has a conflict.";
	const fold = fill(byId("shared"), {
		title: `Resources that several mods change: ${formatCount(lostCount + harmlessCount)}. ${where}`,
		none: shared.length > 0 ? "" : `No resource matches.${hint}`,
		more: moreShared,
	});
	fold.hidden = lostCount + harmlessCount === 0;
	updateList(slot(fold, "list"), shared, (row) => drawSharedResource(session, row));

	const select = byId("shared-mod", HTMLSelectElement);
	const choices = [{ id: "", name: "Any mod" }, ...mods.filter(({ on }) => on).map(({ id, name }) => ({ id, name }))];
	updateList(select, choices, ({ id, name }) => new Option(name, id));
	if (choices.some(({ id }) => id === state.sharedBy)) select.value = state.sharedBy;
	else queueMicrotask(() => state.set({ sharedBy: "" }));
}

function drawSharedResource(session: Session, { listed, isLost, text, links }: SharedRow): HTMLElement {
	const line = fill(drawResource(session, "shared-resource", listed), { text, verdict: isLost ? "loss" : "harmless" });
	slot(line, "verdict").dataset.state = isLost ? "warning" : "";
	return offerTable(session, linkSlot(session, line, "text", links), listed);
}

function drawLoss(session: Session, { title, advice, lines, more }: LossCard): HTMLElement {
	const card = make("loss", { title, advice, rest: more });
	slot(card, "lines").append(...lines.map((row) => drawOverlap(session, row)));
	return card;
}

function drawOverlap(session: Session, { listed, text, links, files, between }: OverlapRow): HTMLElement {
	const line = make("overlap", { text, files, name: listed.choice.name });
	slot(line, "name").onclick = () => session.reveal(listed.choice);
	slot(line, "share").onclick = () => shareResource(session, { ...listed.choice, between }).catch(report);
	return offerTable(session, linkSlot(session, line, "text", links), listed);
}

function offerTable({ state }: Session, line: HTMLElement, resource: Listed): HTMLElement {
	slot(line, "table").onclick = () => state.set({ tableShown: resource, tableSearch: "", furtherPlaces: 0 });
	return line;
}
