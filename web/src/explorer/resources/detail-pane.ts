import { computed, effect } from "@preact/signals-core";
import type { Detail, References } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { drawLink, drawTouches } from "../../ui/chain.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import type { Session } from "../session.ts";
import { offerPair } from "../viewer/change-rows.ts";
import { setUpViewer } from "../viewer/viewer.ts";

/** The chosen resource, and why this copy wins. It is the main pane while there is one. */
export function setUpDetailPane(session: Session): void {
	const { detail, core } = session;
	const pane = byId("detail");
	effect(() => {
		const shown = detail.stopped ? undefined : detail.value;
		pane.hidden = !shown;
		byId("no-detail").hidden = !!shown;
		byId("panel-resources").toggleAttribute("data-chosen", !!shown);
		if (shown) draw(session, pane, shown);
	});
	const chosen = computed(() => detail.value && `${detail.value.choice.name} ${detail.value.choice.source}`);
	effect(() => {
		if (chosen.value) bringIntoView();
	});
	setUpViewer(session, slot(pane, "preview"));

	const users = Answer.to({
		question: () => (detail.value?.uses ? { ...detail.value.choice } : undefined),
		ask: (choice, options) => core.call("usedBy", choice, options),
	});
	effect(() => {
		const section = slot(pane, "usedBy");
		// Its heading stays while the answer is on its way, so that the pane does not jump.
		drawReferences(session, section, users.waiting ? { total: 0, first: [] } : users.value);
		if (users.waiting) fill(section, { total: "" });
	});

	byId("grid").addEventListener("keydown", async (event) => {
		if (event.key !== "Enter" || event.target !== event.currentTarget) return;
		// Otherwise the same key press would click the button that gets the focus.
		event.preventDefault();
		await session.rows.settled();
		if (await detail.settled()) slot(pane, "name").focus();
	});
}

/** Shows the top of the details. On a narrow screen they lie below the table, which the arrow keys must keep in view. */
function bringIntoView(): void {
	const pane = byId("pane-detail");
	pane.scrollTop = 0;
	if (matchMedia("(width < 1000px)").matches && !byId("grid").matches(":focus-visible")) pane.scrollIntoView();
}

function draw(session: Session, pane: HTMLElement, detail: Detail): void {
	const hadFocus = pane.contains(document.activeElement);
	const { name, path, hint, summary, chain } = detail.resolution;
	fill(pane, { name, path: path ?? "", hint: hint ? `Hint, not the path: ${hint}` : "", summary });
	slot(pane, "copy-actions").hidden = !detail.choice.source;
	slot(pane, "needs").hidden = !detail.uses?.total;
	slot(pane, "needs").onclick = () => session.showNeeds(detail.choice);
	const links = chain.map((link, i) => {
		const item = drawLink(link);
		const choice = detail.copies[i] ?? undefined;
		const button = slot(item, "source", HTMLButtonElement);
		button.disabled = !choice;
		button.ariaCurrent = choice && choice.row === detail.choice.row ? "true" : null;
		button.onclick = () => session.state.set({ choice });
		const compare = make("compare-link", { label: `What changed from ${detail.pairs[i]?.older.source}` });
		offerPair(session, compare, detail.pairs[i]);
		item.append(compare);
		return item;
	});
	slot(pane, "chain").replaceChildren(...links);
	drawTouches(pane, detail.resolution);
	slot(pane, "facts").replaceChildren(...detail.facts.map(({ label, value }) => make("fact", { label, value })));
	drawReferences(session, slot(pane, "uses"), detail.uses ?? undefined);
	const lostFocus = !pane.contains(document.activeElement) || slot(pane, "usedBy").contains(document.activeElement);
	if (hadFocus && lostFocus) slot(pane, "name").focus();
}

function drawReferences(session: Session, section: HTMLElement, references: References | undefined): void {
	section.hidden = !references;
	if (!references) return;
	const { total, first } = references;
	const more = total > first.length ? `The first ${first.length} are listed.` : "";
	fill(section, { total: formatCount(total), more });
	slot(section, "list").replaceChildren(
		...first.map(({ choice, path, note, trouble }) => {
			const item = make("reference", { target: path || choice.name, note, trouble });
			slot(item, "target").onclick = () => session.history.go({ choice });
			return item;
		}),
	);
}
