// The fields of a node that is being edited. Each row stays in place across edits, and so keeps the focus.
import type { Control, FormField, IDLink } from "../../core/api.gen.ts";
import { fill, make, showState, slot } from "../../ui/dom.ts";
import { undoOrRedo } from "../project/bar.ts";
import { type Drawn, drawControl, focusIn, type Surroundings } from "./controls.ts";

export interface Acting extends Pick<Surroundings, "suggest"> {
	/** Resolves to why the act was refused, or to "". */
	act(kind: string, field: string, controls?: Control[]): Promise<string>;
	follow(link: IDLink): void;
	/** Tells this node from every other, of any resource. */
	id: string;
}

let rows = 0;

class Row {
	readonly element = make("draft-input");
	#drawn: Drawn | undefined;
	#shown = "";
	#linksShown = "";
	/** Counts the values that Go has yet to answer. An earlier answer must not replace a later value. */
	#sending = 0;

	constructor(
		private input: FormField,
		private readonly acting: Acting,
	) {
		const { element } = this;
		slot(element, "problem").id = `input-problem-${++rows}`;
		slot(element, "revert").onclick = () => this.#act("revert");
		slot(element, "remove").onclick = () => this.#act("remove");
		element.onkeydown = (event) => {
			if (!this.#isAltered()) return;
			// While a value is being typed, Ctrl+Z is for the typing and not for the project.
			if (undoOrRedo(event)) event.stopPropagation();
			if (event.key !== "Escape") return;
			// The dialog around the viewer stays open.
			event.preventDefault();
			this.#redraw();
		};
	}

	#isAltered(): boolean {
		const texts = (control?: Control | null): unknown => [control?.text ?? "", control?.parts?.map(texts) ?? []];
		return JSON.stringify(texts(this.#drawn?.read())) !== JSON.stringify(texts(this.input.control));
	}

	async #act(kind: string, controls?: Control[]): Promise<void> {
		this.#sending++;
		const problem = await this.acting.act(kind, this.input.key, controls).finally(() => this.#sending--);
		if (this.#sending > 0) return;
		if (!problem) this.#showValue();
		this.#complain(problem);
	}

	#complain(problem: string): void {
		const place = slot(fill(this.element, { problem }), "problem");
		if (problem) place.scrollIntoView({ block: "nearest" });
		for (const field of this.element.querySelectorAll("input, textarea, select")) {
			field.ariaInvalid = problem ? "true" : null;
			field.setAttribute("aria-describedby", place.id);
		}
	}

	#showValue(): void {
		const { control } = this.input;
		this.#shown = JSON.stringify(control) ?? "";
		if (!control || !this.#drawn?.show(control)) this.#redraw();
		this.#complain("");
	}

	#redraw(): void {
		const { control, name } = this.input;
		const place = slot(this.element, "control");
		const fields = () => [...place.querySelectorAll<HTMLElement>("input, textarea, select, button")];
		const focused = fields().findIndex((field) => field.matches(":focus"));
		const commit = () => {
			if (this.#drawn?.element.isConnected) void this.#act("set", [this.#drawn.read()]);
		};
		// Removing a field that is being typed in reports a change, which must not be sent.
		this.#drawn = undefined;
		place.replaceChildren();
		this.#drawn = control ? drawControl(control, name, { commit, suggest: this.acting.suggest }) : undefined;
		place.append(this.#drawn?.element ?? "");
		if (focused >= 0) (fields()[focused] ?? fields().at(-1))?.focus();
		this.#complain("");
	}

	/** Links that are the same stay, so that a click on one is not lost to the edit that the click has finished. */
	#showLinks(links: IDLink[]): void {
		if (this.#linksShown === JSON.stringify(links)) return;
		this.#linksShown = JSON.stringify(links);
		const buttons = links.map((link) => {
			const button = make("id-link", { text: `Go to ${link.id}` });
			button.onclick = () => this.acting.follow(link);
			return button;
		});
		slot(this.element, "links").replaceChildren(...buttons);
	}

	show(input: FormField, group: string, links: IDLink[]): void {
		this.input = input;
		this.#showLinks(links);
		const { name, type = "", text = "", note = "", mark = "", was, removable, control } = input;
		const { element } = this;
		const focused = element.querySelector(":focus");
		fill(element, { group, name, type, text, note, was: was ? `The game has: ${was}` : "" });
		showState(slot(element, "mark"), mark);
		element.dataset.mark = mark;
		Object.assign(slot(element, "revert"), { hidden: !mark, ariaLabel: `Revert ${name}` });
		Object.assign(slot(element, "remove"), { hidden: !removable, ariaLabel: `Remove ${name}`, title: "Remove" });
		if (this.#sending === 0 && this.#shown !== (JSON.stringify(control) ?? "")) this.#showValue();
		else if (!control !== !this.#drawn) this.#showValue();
		if (focused && !focused.checkVisibility() && !element.contains(document.querySelector(":focus:not([hidden])"))) {
			focusIn(element);
		}
	}
}

/** The rows of one node. */
export class Inputs {
	#rows = new Map<string, Row>();

	constructor(
		private readonly list: HTMLElement,
		private readonly acting: Acting,
	) {
		list.replaceChildren();
	}

	show(inputs: FormField[], links: IDLink[][]): void {
		const old = this.#rows;
		this.#rows = new Map(inputs.map((input) => [input.key, old.get(input.key) ?? new Row(input, this.acting)]));
		for (const [key, row] of old) if (!this.#rows.has(key)) row.element.remove();
		let next = this.list.firstElementChild;
		for (const [i, input] of inputs.entries()) {
			const row = this.#rows.get(input.key);
			if (!row) continue;
			if (row.element === next) next = next.nextElementSibling;
			else this.list.insertBefore(row.element, next);
			row.show(input, input.group === inputs[i - 1]?.group ? "" : (input.group ?? ""), links[i] ?? []);
		}
	}

	focus(key: string): void {
		focusIn(this.#rows.get(key)?.element);
	}
}
