// The list of mods, in load order.
import type { ModChange, ModRow, OptionControl } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { changeWhatIf } from "../what-if.ts";

export const changeMods = (session: Session, change: ModChange): Promise<void> =>
	changeWhatIf(session, change).catch(report);

const controlsOf = (row: Element) => [...row.querySelectorAll<HTMLElement>("button, input, select")];

/** Leaves the focus on the same control of the same mod, so that a key can move it again and again. */
export function drawRows(session: Session, list: HTMLElement, mods: ModRow[]): void {
	const focused = document.activeElement;
	const holder = list.contains(focused) ? focused?.closest<HTMLElement>("[data-mod]") : undefined;
	const place = holder && focused instanceof HTMLElement ? controlsOf(holder).indexOf(focused) : -1;
	const rows = mods.map((mod) => drawRow(session, mod));
	list.replaceChildren(...rows);
	const successor = rows.find((row) => row.dataset.mod === holder?.dataset.mod);
	if (!successor) return;
	const control = controlsOf(successor)[place];
	(control?.matches(":enabled") ? control : slot(successor, "name")).focus();
}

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
	row.dataset.mod = id;
	const on = slot(row, "on", HTMLInputElement);
	on.checked = mod.on;
	on.disabled = !mod.switchable;
	on.ariaLabel = name;
	on.onchange = () => changeMods(session, { kind: "switch", id, on: on.checked });
	for (const kind of ["up", "down"] as const) {
		const button = slot(row, kind, HTMLButtonElement);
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
	slot(row, "contents").onclick = () => state.set({ modShown: { name, mod: id, packages: mod.packages, page: 0 } });
	slot(row, "options").append(...mod.options.map((option) => drawOption(session, id, option)));
	slot(row, "findings").append(...mod.problems.map(drawFinding));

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

function drawOption(session: Session, id: string, { label, key, on, fixed, choices }: OptionControl): HTMLElement {
	if (choices.length === 0) {
		const field = make("mod-checkbox", { label });
		const box = slot(field, "box", HTMLInputElement);
		box.checked = on;
		box.disabled = fixed;
		box.onchange = () => changeMods(session, { kind: "option", id, option: key, on: box.checked });
		return field;
	}
	const field = make("mod-select", { label });
	const select = slot(field, "choices", HTMLSelectElement);
	if (!key) select.append(new Option("None chosen", ""));
	select.append(...choices.map((choice) => new Option(choice.name, choice.key, false, choice.key === key)));
	select.onchange = () => changeMods(session, { kind: "option", id, option: select.value, on: true });
	return field;
}
