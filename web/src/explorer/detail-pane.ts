import type { Detail, References } from "../core/api.gen.ts";
import { drawLink } from "../ui/chain.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { formatCount } from "../ui/format.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { showPreview } from "./preview.ts";
import { noQuery, type Session } from "./session.ts";

/** The right pane: the chosen resource, and why this copy wins. */
export function setUpDetailPane(session: Session): void {
	const pane = byId("detail");
	const latest = new Latest();

	const refresh = async () => {
		const signal = latest.next();
		const { choice, query } = session;
		const detail = choice && (await session.core.call("detail", { ...choice, from: query.from }, { signal }));
		if (signal.aborted) return;
		pane.hidden = !detail;
		byId("no-detail").hidden = !!detail;
		session.shownCopy = detail?.handle ?? null;
		if (!detail) return;
		slot(pane, "copy-actions").hidden = detail.handle === null;
		draw(session, pane, detail);
		await showPreview(session.core, slot(pane, "preview"), detail.handle, signal);
		if (!detail.uses) return;
		const usedBy = await session.core.call("usedBy", { name: detail.resolution.name, from: query.from }, { signal });
		if (!signal.aborted) drawReferences(session, slot(pane, "usedBy"), usedBy);
	};
	byId("grid").addEventListener("keydown", (event) => {
		if (event.key !== "Enter" || event.target !== event.currentTarget) return;
		// Otherwise the same key press would click the button that gets the focus.
		event.preventDefault();
		slot(pane, "name").focus();
	});
	for (const change of ["game", "names", "choice"] as const) session.on(change, () => void refresh().catch(report));
}

function draw(session: Session, pane: HTMLElement, detail: Detail): void {
	const hadFocus = pane.contains(document.activeElement);
	const { name, path, hint, summary, chain } = detail.resolution;
	fill(pane, { name, path: path ?? "", hint: hint ? `Hint, not the path: ${hint}` : "", summary });
	slot(pane, "needs").hidden = !detail.uses?.total;
	slot(pane, "needs").onclick = () => session.ask({ ...noQuery, from: session.query.from, needs: name });
	// Its heading stays while the answer is on its way, so that the pane does not jump.
	drawReferences(session, slot(pane, "usedBy"), detail.uses && { total: 0, first: [] });
	fill(slot(pane, "usedBy"), { total: "" });
	const links = chain.map((link, i) => {
		const item = drawLink(link);
		const handle = detail.handles[i] ?? null;
		const button = slot(item, "source", HTMLButtonElement);
		button.disabled = handle === null;
		button.ariaCurrent = handle !== null && handle === detail.handle ? "true" : null;
		button.onclick = () => session.choose({ handle, name });
		return item;
	});
	slot(pane, "chain").replaceChildren(...links);
	slot(pane, "facts").replaceChildren(...detail.facts.map(({ label, value }) => make("fact", { label, value })));
	drawReferences(session, slot(pane, "uses"), detail.uses);
	if (hadFocus && !pane.contains(document.activeElement)) slot(pane, "name").focus();
}

function drawReferences(session: Session, section: HTMLElement, references: References | null): void {
	section.hidden = !references;
	if (!references) return;
	const { total, first } = references;
	const more = total > first.length ? `The first ${first.length} are listed.` : "";
	fill(section, { total: formatCount(total), more });
	slot(section, "list").replaceChildren(
		...first.map(({ id, name, note, trouble }) => {
			const item = make("reference", { target: name || id, note, trouble });
			slot(item, "target").onclick = () => session.follow(id);
			return item;
		}),
	);
}
