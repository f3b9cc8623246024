import { computed, effect, untracked } from "@preact/signals-core";
import type { Option, Options, Status, TextQuery } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { toast } from "../../ui/copy.ts";
import { Cancelled } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { runOnClick } from "../../ui/job.ts";
import { report } from "../../ui/notices.ts";
import { bind, bindChecked } from "../../ui/state.ts";
import type { Session } from "../session.ts";
import { build, saveSheet } from "./files.ts";
import { setUpLine } from "./line.ts";
import { TextTable } from "./table.ts";

/** The Text tab: search, the translation's progress, and what can be done with all of it. */
export function setUpTextTab(session: Session): void {
	const { state, projects, names, labels } = session;
	const follows = () => [state.overview, state.worker, names.version, labels.version];
	const language = computed(() => state.textQuery.language);
	const rows = Answer.to({
		label: "Searching the text",
		wanted: () => state.tab === "text",
		question: () => ({ query: state.textQuery, follows: [follows(), projects.state.reloads] }),
		ask: ({ query }, options) =>
			labels.supply().then(() => projects.ask("textRows", { query, start: 0, count: 80 }, options)),
	});
	const status = Answer.to({
		wanted: () => state.tab === "text",
		question: () => ({ language: language.value, follows: [follows(), projects.state.changes] }),
		ask: async ({ language }, options) => {
			// Asking for the rows is what reads the game's text. Waiting for that means that there is only one Cancel button.
			await Promise.resolve();
			if (!(await rows.settled())) throw new Cancelled();
			return projects.ask("textStatus", language, options);
		},
	});
	effect(() => {
		if (rows.waiting && status.stopped) untracked(() => status.retry());
	});
	const table = new TextTable(session, rows, status);
	setUpLine(session, follows, table.grid);
	setUpQuery(session, status, table);
	setUpActions(session, status);
	setUpBuild(session, status);
	setUpReport(session);
	effect(() => {
		const { translated = 0, lines = 0, progress = "", unreadable = "", holds, elsewhere = "" } = status.value ?? {};
		fill(byId("panel-text"), { unreadable, elsewhere });
		const shown = fill(byId("text-progress"), { words: progress });
		shown.hidden = lines === 0;
		Object.assign(slot(shown, "bar"), { max: lines || 1, value: translated });
		byId("text-fill-all").hidden = translated === 0;
		byId("text-clear").hidden = !holds;
	});
}

/** Changes a list's options where they stand, so that one which is open stays so. */
function offer(select: HTMLSelectElement, options: Option[], chosen: string): void {
	select.length = options.length;
	for (const [at, { value, label }] of options.entries())
		Object.assign(select.options[at] ?? {}, { value, text: label });
	select.value = chosen;
	if (select.selectedIndex < 0) select.selectedIndex = 0;
}

function setUpQuery({ state }: Session, status: Answer<Status>, table: TextTable): void {
	const ask = (changes: Partial<TextQuery>) => state.set({ textQuery: { ...state.textQuery, ...changes } });
	const search = byId("text-search", HTMLInputElement);
	const language = byId("text-language", HTMLSelectElement);
	const filter = byId("text-filter", HTMLSelectElement);
	bind(
		search,
		() => state.textQuery.search,
		(search) => ask({ search }),
	);
	search.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && table.chooseFirst());
	language.onchange = () => state.set({ textQuery: { ...state.textQuery, language: language.value }, line: undefined });
	filter.onchange = () => ask({ filter: filter.value });
	effect(() => offer(language, status.value?.languages ?? [], status.value?.language ?? ""));
	effect(() => offer(filter, status.value?.filters ?? [], state.textQuery.filter));
}

function setUpActions(session: Session, status: Answer<Status>): void {
	const { state, core, projects } = session;
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-sheet]")) {
		button.onclick = () => {
			byId("text-formats").hidePopover();
			saveSheet(session, button.dataset.sheet ?? "", "script" in button.dataset).catch(report);
		};
	}
	byId("text-clear").onclick = () => {
		state.set({ textReport: undefined });
		projects.act({ kind: "clear-lines" }).then(() => toast("Cleared the translation. Undo brings it back."), report);
		byId("project-undo").focus();
	};
	byId("text-fill-all").onclick = () =>
		projects
			.change(() => core.call("textFill", { language: state.textQuery.language }), { reloads: false })
			.then(toast, report);
	byId("text-seen").onclick = () => {
		projects.change(() => core.call("textSeen", state.textQuery.language)).then(toast, report);
		byId("text-grid").focus();
	};
	effect(() => {
		byId("text-seen").hidden = state.textQuery.filter !== "new" || !status.value?.new;
		byId("text-save").hidden = !status.value?.lines && !status.value?.holds;
		for (const id of ["text-build", "text-options-open"])
			byId(id).hidden = !status.value?.hasGame || !status.value.lines;
	});
}

function setUpBuild(session: Session, status: Answer<Status>): void {
	const { projects } = session;
	const order = (changes: Partial<Options>) => projects.setOptions((old) => ({ ...old, ...changes }));
	const replaces = byId("text-replaces", HTMLSelectElement);
	const asMod = () => projects.state.options.asMod && !!status.value?.suitsFramework;
	replaces.onchange = () => order({ replaces: replaces.value });
	bindChecked(byId("text-as-mod", HTMLInputElement), asMod, (asMod) => order({ asMod }));
	bind(
		byId("text-mod-name", HTMLInputElement),
		() => projects.state.options.modName,
		(modName) => order({ modName }),
	);
	effect(() => {
		const { languages = [], suitsFramework } = status.value ?? {};
		offer(replaces, [{ value: "", label: "The source language" }, ...languages], projects.state.options.replaces);
		byId("text-framework").hidden = !suitsFramework;
		Object.assign(byId("text-mod-name"), { disabled: !asMod(), placeholder: projects.state.summary.name });
		byId("text-build").textContent = asMod() ? "Build the mod" : "Build patches";
	});
	runOnClick(byId("text-build"), () => build(session));
}

function setUpReport({ state }: Session): void {
	const pane = byId("text-report");
	const dismiss = () => {
		state.set({ textReport: undefined });
		byId("text-grid").focus();
	};
	slot(pane, "dismiss").onclick = dismiss;
	slot(pane, "offer").onclick = () => {
		const goOn = state.textReport?.goOn;
		dismiss();
		goOn?.().catch(report);
	};
	effect(() => {
		const shown = state.textReport;
		pane.hidden = !shown;
		if (!shown) return;
		fill(pane, { title: shown.title, lines: shown.lines.join("\n"), offer: shown.offer });
		slot(pane, "findings").replaceChildren(...shown.findings.map(drawFinding));
		pane.scrollTop = 0;
		pane.scrollIntoView({ block: "nearest" });
	});
}
