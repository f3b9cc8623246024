// The list of mods, in load order.
import type { ModRow, OptionControl } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import type { Session } from "../session.ts";
import { changeMods, changeOnInput, drawProblem, updateControls } from "./controls.ts";
import { drawFile, drawPlace } from "./files.ts";

export const drawRows = (session: Session, list: HTMLElement, mods: ModRow[]): void =>
	updateControls(list, mods, (mod) => drawRow(session, mod));

/** Opens a mod's details, and goes to them. */
export function showMod(list: HTMLElement, name: string): void {
	const button = [...list.children].map((row) => slot(row, "name")).find(({ textContent }) => textContent === name);
	if (button?.ariaExpanded === "false") button.click();
	button?.focus();
}

function drawRow(session: Session, mod: ModRow): HTMLElement {
	const { state } = session;
	const { id, name, caption, description, standing } = mod;
	const row = make("mod-row", { name, caption, description, standing });
	const on = slot(row, "on", HTMLInputElement);
	on.defaultChecked = mod.on;
	on.disabled = !mod.switchable;
	on.ariaLabel = name;
	changeOnInput(session, on, () => ({ kind: "switch", id, on: on.checked }));
	for (const kind of ["up", "down"] as const) {
		const button = slot(row, kind, HTMLButtonElement);
		button.hidden = mod.files.length > 0;
		button.disabled = !mod[kind];
		button.ariaLabel = `Move ${name} ${kind}`;
		button.onclick = () => changeMods(session, { kind, id });
	}
	for (const { text, tone } of mod.badges) {
		const badge = make("mod-badge", { text });
		badge.dataset.state = tone;
		slot(row, "badges").append(badge);
	}
	slot(row, "contents").hidden = !mod.viewable;
	slot(row, "contents").onclick = () => state.set({ modShown: { name, mod: id, page: 0 } });
	slot(row, "options").append(...mod.options.map((option) => drawOption(session, id, option)));
	slot(row, "findings").append(...mod.problems.map((problem) => drawProblem(session, problem)));
	drawFiles(session, row, mod);

	const show = (open: boolean) => {
		slot(row, "details").hidden = !open;
		slot(row, "name").ariaExpanded = String(open);
	};
	show(state.openMods.includes(id));
	slot(row, "name").onclick = () => {
		const open = !state.openMods.includes(id);
		state.set({ openMods: open ? [...state.openMods, id] : state.openMods.filter((other) => other !== id) });
		show(open);
	};
	return row;
}

/** A mod with one file shows that file's number beside its name, and needs no separate switch for the file. */
function drawFiles(session: Session, row: HTMLElement, { name, standing, files }: ModRow): void {
	const [only, ...others] = files;
	if (!only || others.length > 0) {
		slot(row, "files").append(...files.map((file) => drawFile(session, file)));
		return;
	}
	slot(row, "placing").append(...drawPlace(session, only));
	// The mod's summary already says why its file does not load.
	const note = standing ? "" : only.note;
	const text = only.name === name ? note : `Its file is ${only.name}. ${note}`;
	slot(row, "files").append(make("plain-line", { text }));
}

function drawOption(session: Session, id: string, { label, key, on, fixed, choices }: OptionControl): HTMLElement {
	if (choices.length === 0) {
		const field = make("mod-checkbox", { label });
		const box = slot(field, "box", HTMLInputElement);
		box.defaultChecked = on;
		box.disabled = fixed;
		changeOnInput(session, box, () => ({ kind: "option", id, option: key, on: box.checked }));
		return field;
	}
	const field = make("mod-select", { label });
	const select = slot(field, "choices", HTMLSelectElement);
	if (!key) select.append(new Option("None chosen", ""));
	select.append(
		...choices.map((choice) => new Option(choice.name, choice.key, choice.key === key, choice.key === key)),
	);
	changeOnInput(session, select, () => ({ kind: "option", id, option: select.value, on: true }));
	return field;
}
