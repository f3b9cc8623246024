// Draws the controls that Go describes, and reads what is entered in them. Go decides whether a value fits.
import type { Control } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";
import type { Editor } from "../../ui/editor.ts";
import { report } from "../../ui/notices.ts";

export interface Drawn {
	element: HTMLElement;
	read(): Control;
	/** Shows a newer value, and leaves alone what is being typed. It returns false if it must be drawn again instead. */
	show(control: Control): boolean;
}

export interface Surroundings {
	/** Called when the user has finished entering a value. */
	commit(): void;
	suggest(kind: string, text: string): Promise<string[]>;
	/** Called with a long text after each change to it. */
	keep?(text: string): void;
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const templates: Record<string, string> = {
	text: "control-text",
	json: "control-text",
	switch: "control-switch",
	choice: "control-choice",
	colour: "control-colour",
};

export function drawControl(control: Control, label: string, around: Surroundings): Drawn {
	if (control.kind === "group") return drawGroup(control, label, around);
	if (control.kind === "list") return drawList(control, label, around);
	if (control.kind === "code") return drawCode(control, label, around);
	return drawField(control, label, around);
}

export const focusIn = (element: Element | null | undefined): void =>
	element?.querySelector<HTMLElement>(":is(input, textarea, select, button):not([hidden])")?.focus();

function drawField(first: Control, label: string, around: Surroundings): Drawn {
	const element = make(templates[first.kind] ?? "control-line");
	element.dataset.kind = first.kind;
	const field = slot(element, "field") as Field;
	field.ariaLabel = label;
	const picker = first.kind === "colour" ? slot(element, "picker", HTMLInputElement) : undefined;
	const box = field instanceof HTMLInputElement && first.kind === "switch" ? field : undefined;
	let control = first;
	let isTyping = false;
	/** The control's text as the field gives it back, which has other line ends. */
	let written = "";
	const write = () => {
		const { text = "", options = [] } = control;
		if (field instanceof HTMLSelectElement) {
			field.replaceChildren(...(options.includes(text) ? options : [text, ...options]).map((each) => new Option(each)));
		}
		if (box) box.checked = text === "true";
		if (picker) picker.value = text.slice(0, 7);
		field.value = text;
		written = field.value;
		// A long number may not fit its box.
		if (control.kind === "number") field.title = text;
	};
	write();
	field.addEventListener("input", () => {
		isTyping = true;
	});
	field.addEventListener("change", () => {
		isTyping = false;
		around.commit();
	});
	const isLongJSON = first.kind === "json" && field.value.includes("\n");
	if (field instanceof HTMLTextAreaElement && !isLongJSON) field.onkeydown = finishOnEnter;
	if (picker) {
		picker.ariaLabel = `Pick ${label}`;
		picker.onchange = () => {
			field.value = picker.value + (control.text ?? "").slice(7);
			around.commit();
		};
	}
	if (field instanceof HTMLInputElement && !templates[first.kind]) offerOptions(element, field, first, around);
	return {
		element,
		read() {
			if (box) return { ...control, text: String(box.checked) };
			return field.value === written ? control : { ...control, text: field.value };
		},
		show(newer) {
			if (newer.kind !== control.kind) return false;
			control = newer;
			if (!isTyping) write();
			return true;
		},
	};
}

/** Enter finishes a text, as it does in a field of one line. Shift+Enter breaks the line. */
function finishOnEnter(event: KeyboardEvent): void {
	const field = event.target;
	if (event.key !== "Enter" || event.shiftKey || event.isComposing || !(field instanceof HTMLTextAreaElement)) return;
	event.preventDefault();
	if (field.form) field.form.requestSubmit();
	else field.dispatchEvent(new Event("change"));
}

let lists = 0;

function offerOptions(element: HTMLElement, field: HTMLInputElement, control: Control, around: Surroundings): void {
	const isPicker = control.kind === "resource" || control.kind === "node";
	if (!isPicker && !control.options) return;
	const list = slot(element, "options");
	list.id = `options-${++lists}`;
	field.setAttribute("list", list.id);
	const offer = (options: string[]) => list.replaceChildren(...options.map((each) => new Option("", each)));
	offer(control.options ?? []);
	if (!isPicker) return;
	field.placeholder = "Type to search";
	const search = () => {
		const typed = field.value;
		// A search that is only half typed may be no valid one, and then there is nothing to suggest.
		around.suggest(control.kind, typed).then(
			(options) => typed === field.value && offer(options),
			() => offer([]),
		);
	};
	field.addEventListener("input", search);
	field.addEventListener("focus", search);
}

function drawCode(control: Control, label: string, around: Surroundings): Drawn {
	const element = make("control-code");
	let editor: Editor | undefined;
	import("../../ui/editor.ts")
		.then(({ Editor }) => {
			editor = new Editor(element, label, () => around.keep?.(editor?.value ?? ""));
			editor.load(control.text ?? "");
			editor.goTo(1);
		})
		.catch(report);
	return { element, read: () => ({ ...control, text: editor?.value ?? control.text }), show: () => false };
}

/** Puts a caption before a control. */
export function captioned(caption: string, { element }: Drawn): HTMLElement {
	const part = make("control-part", { caption });
	part.append(element);
	return part;
}

function showAll(drawn: Drawn[], { parts = [] }: Control): boolean {
	return parts.length === drawn.length && parts.every((part, i) => drawn[i]?.show(part));
}

function drawGroup(control: Control, label: string, around: Surroundings): Drawn {
	const element = make("control-group");
	const parts = (control.parts ?? []).map((part) => {
		const drawn = drawControl(part, `${label} ${part.name}`, around);
		element.append(captioned(part.name ?? "", drawn));
		return drawn;
	});
	return {
		element,
		read: () => ({ ...control, parts: parts.map((part) => part.read()) }),
		show: (newer) => newer.kind === "group" && showAll(parts, newer),
	};
}

function drawList(control: Control, label: string, around: Surroundings): Drawn {
	const element = make("control-list");
	const adder = slot(element, "add");
	let items: Drawn[] = [];
	const append = (item: Control) => {
		const name = `${label} ${items.length + 1}`;
		const drawn = drawControl(item, name, around);
		const row = make("control-item");
		const drop = slot(row, "drop");
		drop.ariaLabel = `Remove ${name}`;
		drop.onclick = () => {
			items = items.filter((other) => other !== drawn);
			adder.focus();
			row.remove();
			around.commit();
		};
		row.prepend(drawn.element);
		slot(element, "items").append(row);
		items.push(drawn);
		return row;
	};
	for (const item of control.parts ?? []) append(item);
	adder.ariaLabel = `Add an item to ${label}`;
	adder.onclick = () => {
		const item = control.item ?? { kind: "text" };
		focusIn(append(item));
		// An item that starts empty is sent once something has been entered in it.
		if (item.text || item.parts) around.commit();
	};
	return {
		element,
		read: () => ({ kind: "list", parts: items.map((item) => item.read()) }),
		show: (newer) => newer.kind === "list" && showAll(items, newer),
	};
}
