import { computed, effect, untracked } from "@preact/signals-core";
import type { LineID, TextLine, TextRow } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { toast } from "../../ui/copy.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import type { PagedGrid } from "../../ui/paged-grid.ts";
import type { Session } from "../session.ts";
import { setUpRecording } from "./recording.ts";
import { nameOf } from "./typing.ts";

/** The editor below the table. */
export function setUpLine(session: Session, follows: () => unknown, grid: PagedGrid<TextRow>): void {
	const { state, core, projects, typing } = session;
	const pane = byId("text-line");
	const field = byId("text-translation", HTMLTextAreaElement);
	const answer = Answer.to({
		wanted: () => state.tab === "text",
		question: () => state.line && { id: state.line.id, follows: [follows(), projects.state.changes] },
		ask: async ({ id }, options) => ({ id, line: await projects.ask("textLine", id, options) }),
	});
	/** It is undefined until Go has answered about the chosen line, and null if the line has gone. */
	const known = computed(() => (answer.value?.id === state.line?.id ? answer.value?.line : undefined));

	/** True from a keystroke until something else may have changed the line. */
	let isTyping = false;
	const type = (id: LineID, text: string) => {
		isTyping = true;
		typing.type(id, text);
	};
	field.oninput = () => state.line && type(state.line.id, field.value);
	field.onblur = () => {
		isTyping = false;
	};
	let shown = "";
	effect(() => {
		const { line } = state;
		if (!line || nameOf(line.id) === shown) return;
		shown = nameOf(line.id);
		isTyping = false;
		field.value = typing.typedFor(line.id) ?? line.text;
	});
	effect(() => {
		const line = known.value;
		// Go normalises a text, and showing that while the user types would move the caret.
		if (!line || isTyping || answer.waiting || typing.typedFor(line.id) !== undefined) return;
		if (field.value !== line.text) field.value = line.text;
	});
	effect(() => {
		if (projects.state.reloads) isTyping = false;
	});
	effect(() => {
		const row = known.value === null ? undefined : state.line;
		pane.hidden = !!state.textReport;
		slot(pane, "unchosen").hidden = !!row;
		slot(pane, "chosen").hidden = !row;
		const line = known.value ?? undefined;
		if (row) untracked(() => draw(pane, row, line));
	});

	const act = (name: string, run: (line: TextLine) => unknown) => {
		slot(pane, name).onclick = () => known.value && run(known.value);
	};
	act("resource", ({ origin }) => origin && session.reveal(origin.choice));
	act("mod", ({ origin }) => {
		session.history.go({ tab: "mods" });
		state.set({ soughtMod: origin?.mod });
	});
	act("take", ({ id, old, unsure }) => {
		field.value = unsure ? field.value : (old?.text ?? id.source);
		type(id, field.value);
		field.focus();
	});
	act("fill", ({ id }) => {
		projects
			.change(() => core.call("textFill", { language: id.language, line: id }), { reloads: false })
			.then(toast, report);
		field.focus();
	});
	slot(pane, "next").onclick = () => {
		grid.step(1);
		field.focus();
	};
	followKeys(field, grid);
	setUpRecording(session, known);
}

function followKeys(field: HTMLTextAreaElement, grid: PagedGrid<TextRow>): void {
	byId("text-grid").addEventListener("keydown", (event) => {
		// The key that begins a translation is typed into the field that then has the focus.
		const isTyping = /^[^\s/]$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
		if (isTyping) field.focus();
		if (event.key !== "Enter") return;
		event.preventDefault();
		grid.step(0);
		field.focus();
	});
	// Each click draws the rows again, so the browser has no element left to send "dblclick" to.
	byId("text-grid").addEventListener("click", ({ detail }) => detail > 1 && field.focus());
	field.onkeydown = (event) => {
		if (event.isComposing) return;
		if (event.key === "Escape") byId("text-grid").focus();
		const step = (event.ctrlKey || event.metaKey) && { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
		if (!step) return;
		event.preventDefault();
		grid.step(step);
	};
}

function takeLabel(line?: TextLine): string {
	if (line?.unsure) return "It is right";
	if (line?.old) return "Use the old translation";
	return line && !line.text && line.id.source ? "Copy the source" : "";
}

function draw(pane: HTMLElement, row: TextRow, line?: TextLine): void {
	const { origin, old, others = [] } = line ?? {};
	fill(pane, {
		name: line?.name ?? "",
		key: row.id.key,
		source: row.id.source,
		resource: origin?.resource ?? "",
		package: origin && origin.package !== origin.mod ? `in ${origin.package}` : "",
		mod: origin?.mod ? `from the mod ${origin.mod}` : "",
		problem: line?.problem ?? "",
		take: takeLabel(line),
		fill: line?.fill ?? "",
	});
	const earlier = old
		? [
				{ label: "It used to say", value: old.source },
				{ label: "Old translation", value: old.text },
			]
		: [];
	slot(pane, "others").replaceChildren(...[...earlier, ...others].map((other) => make("other-text", { ...other })));
}
