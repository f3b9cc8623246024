import { computed, effect, untracked } from "@preact/signals-core";
import type { Download, ModsPage, ModsRequest, Saving } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { copyText } from "../../ui/copy.ts";
import { byId, fill, make, slot, updateList } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { report, showNotes } from "../../ui/notices.ts";
import { download, save } from "../../ui/save.ts";
import { drawUnreadable } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { changeMods, changeOnInput, drawProblem, updateControls } from "./controls.ts";
import { drawFile } from "./files.ts";
import { drawLosses, setUpLosses } from "./losses.ts";
import { drawRows, showMod } from "./rows.ts";

/** Any further stops are folded, so that the other answers stay in reach. */
const stopsInView = 3;

/** The Mods tab: whether the mods deploy, their load order, what is lost in it, and a better one. */
export function setUpModsTab(session: Session): void {
	const { state, core } = session;
	const mods = Answer.to({
		label: "Comparing mods",
		wanted: () => state.tab === "mods",
		question: () =>
			session.about({
				text: state.sharedSearch,
				mod: state.sharedBy,
				withHarmless: state.withHarmless,
				further: state.furtherOverlaps,
			}),
		ask: (request: ModsRequest, options) => core.call("mods", request, { ...options, background: request.learn }),
		improve: (request, page) => (page.unread > 0 ? { ...request, learn: true } : undefined),
	});
	setUpControls(session);
	setUpLosses(session);
	byId("mods-again").onclick = () => {
		byId("tab-mods").focus();
		mods.retry();
	};
	const shown = computed(() => (mods.stopped ? undefined : mods.value));
	effect(() => {
		const unfinished = !!shown.value?.unread && !mods.waiting && !mods.improving;
		byId("mods-again").hidden = !mods.stopped && !unfinished;
		byId("mods-again").textContent = unfinished ? "Continue comparing" : "Compare the mods";
		byId("mods").ariaBusy = String(mods.waiting);
	});
	effect(() => {
		const page = shown.value;
		byId("mods").hidden = !page;
		if (page) untracked(() => draw(session, page));
		// Which rows are unfolded is forgotten with the game, so none may be kept for the next one.
		else byId("mod-list").replaceChildren();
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

function setUpControls(session: Session): void {
	const { state, core } = session;
	byId("to-order").onclick = () => {
		byId("order-title").focus();
		byId("order-title").scrollIntoView();
	};
	byId("suggest-order").onclick = () => state.set({ suggesting: !state.suggesting });
	byId("use-order").onclick = async () => {
		await changeMods(session, { kind: "suggestion" });
		byId("suggest-order").focus();
	};
	byId("save-config").onclick = () =>
		session
			.inTurn(() => save({ name: "config.json" }, (options) => core.produce("saveConfig", {}, options)))
			.then(showNotes, report);
	const modsFrom = byId("mods-from", HTMLInputElement);
	modsFrom.onchange = () => {
		if (modsFrom.reportValidity()) session.adjust(() => ({ modsFrom: Number(modsFrom.value) })).catch(report);
	};
	const asDeployed = byId("as-deployed", HTMLInputElement);
	changeOnInput(session, asDeployed, () => ({ kind: "deployed", on: asDeployed.checked }));
	effect(() => {
		asDeployed.defaultChecked = !!state.overview?.settings.asDeployed;
		asDeployed.checked = asDeployed.defaultChecked;
	});
}

function draw(session: Session, page: ModsPage): void {
	const panel = byId("mods");
	byId("mods-summary").textContent = page.summary;
	drawVerdict(session, page);
	byId("suggest-order").hidden = !page.sortable;
	drawSaving(page.saving);
	byId("mods-unreadable").replaceChildren(...page.unreadable.map(drawUnreadable));
	updateList(slot(panel, "problems"), page.problems, (problem) => drawProblem(session, problem));
	const downloads = slot(panel, "downloads");
	const focused = [...downloads.querySelectorAll("select")].findIndex((select) => select.matches(":focus"));
	downloads.replaceChildren(...page.downloads.map((offer) => drawDownload(session, offer)));
	downloads.querySelectorAll("select")[focused]?.focus();
	drawRows(session, byId("mod-list"), page.mods);
	drawOthers(session, page);
	drawLosses(session, page);

	const { moves, remaining } = page.suggestion;
	const suggestion = fill(byId("suggestion"), {
		title: moves.length > 0 ? "A better order" : "No better order was found",
	});
	slot(suggestion, "moves").replaceChildren(...moves.map(({ text, reason }) => make("mod-move", { text, reason })));
	slot(suggestion, "remaining").replaceChildren(...remaining.map((text) => make("plain-line", { text })));
	byId("use-order").hidden = moves.length === 0;
}

function drawVerdict(session: Session, { deploy, leftOut, offersAsDeployed }: ModsPage): void {
	const { text = "", tone = "", deployed = "", stops = [] } = deploy ?? {};
	const card = fill(byId("deploy"), { verdict: text, deployed });
	card.hidden = !deploy;
	card.dataset.tone = tone;
	slot(card, "offer").hidden = !offersAsDeployed;
	const hadFocus = card.contains(document.activeElement);
	updateList(slot(card, "stops"), stops.slice(0, stopsInView), (stop) => drawProblem(session, stop));
	const folded = stops.slice(stopsInView);
	const more = fill(byId("more-stops"), { count: `More reasons (${formatCount(folded.length)})` });
	more.hidden = folded.length === 0;
	updateList(slot(more, "list"), folded, (stop) => drawProblem(session, stop));
	// A remedy's button goes away with the stop that it mends.
	if (hadFocus && !card.contains(document.activeElement)) (deploy ? slot(card, "verdict") : byId("tab-mods")).focus();

	const fold = fill(byId("left-out"), { count: `(${formatCount(leftOut.length)})` });
	fold.hidden = leftOut.length === 0;
	updateList(slot(fold, "list"), leftOut, (text) => make("plain-line", { text }));
}

function drawOthers(session: Session, { others, firstMod, unread }: ModsPage): void {
	const fold = fill(byId("other-packages"), { count: `(${formatCount(others.length)})` });
	fold.hidden = others.length === 0;
	updateControls(slot(fold, "list"), others, (file) => drawFile(session, file));
	byId("first-mod").hidden = !!session.state.overview?.onlyMods;
	const modsFrom = byId("mods-from", HTMLInputElement);
	// While copies are being compared, the tab is drawn again and again, perhaps as the user types.
	if (!(modsFrom.matches(":focus") && unread)) modsFrom.valueAsNumber = firstMod;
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
