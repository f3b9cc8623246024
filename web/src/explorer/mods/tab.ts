import { effect, untracked } from "@preact/signals-core";
import type { Download, LossCard, ModsPage, OverlapRow, Saving } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { copyText } from "../../ui/copy.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { report, showNotes } from "../../ui/notices.ts";
import { download, save } from "../../ui/save.ts";
import type { Session } from "../session.ts";
import { changeMods, drawRows, showMod } from "./rows.ts";

/** The Mods tab: the load order, what is lost in it, and a better one. */
export function setUpModsTab(session: Session): void {
	const { state, core } = session;
	const panel = byId("panel-mods");
	const mods = Answer.to({
		label: "Comparing mods",
		wanted: () => state.tab === "mods",
		question: () => session.about({ further: state.furtherOverlaps }),
		ask: (extent, options) => core.call("mods", extent, options),
	});
	byId("mods-again").onclick = () => mods.retry();
	byId("suggest-order").onclick = () => state.set({ suggesting: !state.suggesting });
	byId("use-order").onclick = async () => {
		await changeMods(session, { kind: "suggestion" });
		byId("suggest-order").focus();
	};
	byId("save-config").onclick = () =>
		session
			.inTurn(() => save({ name: "config.json" }, (options) => core.produce("saveConfig", {}, options)))
			.then(showNotes, report);
	slot(panel, "further").onclick = () => state.set({ furtherOverlaps: state.furtherOverlaps + 1 });
	effect(() => {
		const page = mods.stopped ? undefined : mods.value;
		byId("mods-again").hidden = !mods.stopped;
		byId("mods").hidden = !page;
		byId("mods").ariaBusy = String(mods.waiting);
		if (page && !mods.waiting) untracked(() => draw(session, panel, page));
	});
	effect(() => {
		const name = state.soughtMod;
		if (!name || !mods.value || mods.waiting) return;
		state.set({ soughtMod: undefined });
		queueMicrotask(() => showMod(byId("mod-list"), name));
	});
	effect(() => {
		byId("suggest-order").ariaExpanded = String(state.suggesting);
		byId("suggestion").hidden = !state.suggesting || !mods.value?.sortable;
	});
}

function draw(session: Session, panel: HTMLElement, page: ModsPage): void {
	fill(panel, { summary: page.summary, harmlessTitle: page.harmlessTitle, more: page.more });
	byId("suggest-order").hidden = !page.sortable;
	drawSaving(page.saving);
	slot(panel, "problems").replaceChildren(...page.problems.map(drawFinding));
	const downloads = slot(panel, "downloads");
	const focused = [...downloads.querySelectorAll("select")].findIndex((select) => select.matches(":focus"));
	downloads.replaceChildren(...page.downloads.map((offer) => drawDownload(session, offer)));
	downloads.querySelectorAll("select")[focused]?.focus();
	drawRows(session, byId("mod-list"), page.mods);
	byId("losses").replaceChildren(...page.losses.map((loss) => drawLoss(session, loss)));
	byId("no-losses").hidden = page.losses.length > 0;
	byId("harmless").hidden = page.harmless.length === 0;
	slot(panel, "harmless").replaceChildren(...page.harmless.map((row) => drawOverlap(session, row)));

	const { moves, remaining } = page.suggestion;
	const suggestion = fill(byId("suggestion"), {
		title: moves.length > 0 ? "A better order" : "No better order was found",
	});
	slot(suggestion, "moves").replaceChildren(...moves.map(({ text, reason }) => make("mod-move", { text, reason })));
	slot(suggestion, "remaining").replaceChildren(...remaining.map((text) => make("mod-remaining", { text })));
	byId("use-order").hidden = moves.length === 0;
}

function drawSaving({ config, toAdd, list }: Saving): void {
	byId("save-config").hidden = !config;
	byId("mods-to-add").textContent = toAdd;
	byId("mods-to-add").hidden = !toAdd;
	byId("save-order").hidden = !list;
	byId("save-order").onclick = () => download("load-order.txt", new Blob([list]));
	byId("copy-order").hidden = !list;
	byId("copy-order").onclick = () => copyText(list, "the order");
}

function drawDownload(session: Session, { name, folders, chosen }: Download): HTMLElement {
	const field = make("download-choice", { name });
	const select = slot(field, "folders", HTMLSelectElement);
	select.append(...folders.map((folder) => new Option(folder, folder, false, folder === chosen)));
	select.onchange = () => session.add({ choose: select.value }).catch(report);
	return field;
}

function drawLoss(session: Session, { title, advice, lines, more }: LossCard): HTMLElement {
	const card = make("loss", { title, advice, rest: more });
	slot(card, "lines").append(...lines.map((row) => drawOverlap(session, row)));
	return card;
}

function drawOverlap(session: Session, { listed, text, files }: OverlapRow): HTMLElement {
	const line = make("overlap", { text, files, name: listed.choice.name });
	const link = slot(line, "name", HTMLButtonElement);
	link.disabled = !!session.state.overview?.onlyMods;
	link.onclick = () => session.reveal(listed.choice);
	return line;
}
