// The bar above the Text and Build tabs, which chooses the project and undoes changes to it.
import { effect, untracked } from "@preact/signals-core";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { clearNotices, report, showNote } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { saveProject } from "./files.ts";
import type { Listed } from "./shelf.ts";

export const isProjectTab = (tab: string): boolean => tab === "text" || tab === "build";

export function setUpProjectBar(session: Session): void {
	const { state, projects } = session;
	const bar = byId("project-bar");
	effect(() => {
		bar.hidden = !isProjectTab(state.tab) || state.overview?.system === "c4";
	});
	let followed = "";
	effect(() => {
		const { overview } = state;
		const games = overview?.system === "glacier" && !overview.loose ? overview.projectGames : undefined;
		if (followed === String(games)) return;
		followed = String(games);
		projects.follow(games, games && overview?.usualGames).catch(report);
	});
	effect(() => {
		// What was chosen and reported belongs to the project that was open.
		if (projects.state.key) untracked(() => state.set({ line: undefined, textReport: undefined, itemSearch: "" }));
	});
	effect(() => {
		const { summary, kept } = projects.state;
		byId("project-not-kept").hidden = kept;
		byId("continue-build").hidden = !summary.hasEdits;
		byId("continue-translation").hidden = !summary.hasLines;
	});
	setUpMissing(session);
	setUpChoosing(session);
	setUpMenu(session);
	setUpUndo(session, bar);
}

/** Names the files that must be given again. The bar is only on two tabs, so a notice says it once on the others. */
function setUpMissing({ state, projects }: Session): void {
	const warning = byId("project-missing");
	let noticed = "";
	async function show(changes: number): Promise<void> {
		const which = projects.lacksFiles ? await projects.ask("projectMissing", {}) : "";
		if (changes !== projects.state.changes) return;
		warning.hidden = !which;
		fill(warning, { which });
		if (which && which !== noticed && !isProjectTab(state.tab)) {
			showNote(which, { label: "Show the project", run: () => state.set({ tab: "build" }) });
		}
		noticed = which;
	}
	effect(() => {
		// The worker is read too, because a new one cancels the question, which must then be asked again.
		const [changes] = [projects.state.changes, state.worker];
		untracked(() => show(changes).catch(report));
	});
}

function setUpChoosing({ projects }: Session): void {
	const list = byId("project", HTMLSelectElement);
	list.onchange = () => {
		clearNotices();
		projects.open(list.value).catch(report);
	};
	effect(() => {
		const { all, key, games } = projects.state;
		const option = ({ key, summary }: Listed) => {
			const suits = projects.suits(summary);
			const label = summary.game && !(games && suits) ? `${summary.name} (${summary.game})` : summary.name;
			return Object.assign(new Option(label, key), { disabled: !suits });
		};
		const byName = (a: Listed, b: Listed) =>
			Number(projects.suits(b.summary)) - Number(projects.suits(a.summary)) ||
			a.summary.name.localeCompare(b.summary.name);
		list.replaceChildren(...[...all].sort(byName).map(option));
		list.value = key;
	});
}

function setUpMenu(session: Session): void {
	const { projects } = session;
	const menu = byId("project-menu");
	const askName = (question: string, usual: string) => prompt(question, usual)?.trim().slice(0, 80);
	const actions: Record<string, () => Promise<unknown>> = {
		async create() {
			const typed = askName("Name the new project:", projects.freeName("My project"));
			if (!typed) return;
			await projects.create(typed);
			// Naming it is what stores it.
			await projects.act({ kind: "rename", name: projects.state.summary.name });
		},
		async rename() {
			const { name } = projects.state.summary;
			const typed = askName("Rename the project:", name);
			if (typed && typed !== name) await projects.act({ kind: "rename", name: projects.freeName(typed) });
		},
		save: () => saveProject(session),
		open: async () => byId("project-file").click(),
		async remove() {
			const question = `Delete “${projects.state.summary.name}” from this browser? This cannot be undone.`;
			if (confirm(question)) await projects.remove();
		},
	};
	for (const [name, action] of Object.entries(actions)) {
		slot(menu, name).onclick = () => {
			menu.hidePopover();
			clearNotices();
			action().catch(report);
		};
	}
	acceptChosen("project-file", (files) => session.addFiles(files));
}

/** Makes a button undo or redo a step of the project. */
export function offerStep({ state, projects }: Session, button: HTMLElement, kind: "undo" | "redo"): void {
	button.onclick = () => {
		clearNotices();
		state.set({ textReport: undefined });
		projects.act({ kind }).catch(report);
	};
	// A button that is really disabled would lose the focus after the last step.
	effect(() => {
		const step = projects.state.summary[kind];
		button.ariaDisabled = String(!step);
		button.title = step ? `${kind === "undo" ? "Undo" : "Redo"} ${step}` : `There is nothing to ${kind}`;
	});
}

/** The step that a key asks for, if it asks for one. */
export function undoOrRedo({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
	const letter = ctrlKey || metaKey ? key.toLowerCase() : "";
	if (letter === "z") return shiftKey ? "redo" : "undo";
	return letter === "y" ? "redo" : undefined;
}

function setUpUndo(session: Session, bar: HTMLElement): void {
	for (const kind of ["undo", "redo"] as const) offerStep(session, byId(`project-${kind}`), kind);
	addEventListener("keydown", (event) => {
		const step = undoOrRedo(event);
		const isInField = event.target instanceof Element && event.target.closest("input, textarea, dialog");
		if (bar.hidden || isInField || !step) return;
		event.preventDefault();
		byId(`project-${step}`).click();
	});
}
