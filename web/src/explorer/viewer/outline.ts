// A searchable tree, and the fields of its chosen node: entities, strings, JSON, sounds and plain lists.
import { effect, untracked } from "@preact/signals-core";
import type { FieldRow, FieldsPage, OutlineRow, Overview } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { fill, make, slot } from "../../ui/dom.ts";
import { PagedGrid } from "../../ui/paged-grid.ts";
import { createState, type State } from "../../ui/state.ts";
import type { Showing } from "./drawer.ts";

interface Browsing {
	text: string;
	opened: number[];
	closed: number[];
	/** -1 stands for the first match. */
	chosen: number;
	gone: boolean;
}

/** Where each copy was left, so that Back from a reference returns there. A node's number holds for one game. */
const places = new WeakMap<Overview, Map<string, Partial<Browsing>>>();

function browse({ session, subject, gone }: Showing): State<Browsing> {
	const game = subject.in === "project" ? undefined : session.state.overview;
	const left = (game && places.get(game)) ?? new Map<string, Partial<Browsing>>();
	if (game) places.set(game, left);
	const key = JSON.stringify(subject);
	const state = createState<Browsing>({ text: "", opened: [], closed: [], chosen: -1, gone: false, ...left.get(key) });
	gone.addEventListener("abort", () => {
		const { text, opened, closed, chosen } = state;
		left.set(key, { text, opened, closed, chosen });
		state.set({ gone: true });
	});
	return state;
}

export function drawOutline(showing: Showing): HTMLElement {
	const { session, subject } = showing;
	const element = make("view-outline");
	const state = browse(showing);
	const search = slot(element, "search", HTMLInputElement);
	search.value = state.text;
	search.oninput = () => state.set({ text: search.value, opened: [], closed: [], chosen: -1 });
	search.onkeydown = (event) => {
		if (event.key !== "Enter" && event.key !== "ArrowDown") return;
		event.preventDefault();
		slot(element, "tree").focus();
	};
	setUpTree(showing, element, state);

	const fields = Answer.to({
		question: () => (state.chosen < 0 || state.gone ? undefined : { subject, index: state.chosen }),
		ask: (part, options) => session.core.call("fields", part, options),
	});
	effect(() => {
		const page = fields.value;
		untracked(() => drawFields(showing, slot(element, "fields"), page, state));
	});
	return element;
}

function setOpen(state: State<Browsing>, nodes: number[], open: boolean, chosen: number): void {
	const others = (list: number[]) => list.filter((node) => !nodes.includes(node));
	const { opened, closed } = state;
	state.set({
		opened: open ? [...others(opened), ...nodes] : others(opened),
		closed: open ? others(closed) : [...others(closed), ...nodes],
		chosen,
	});
}

function setUpTree({ session, subject }: Showing, element: HTMLElement, state: State<Browsing>): void {
	const tree = slot(element, "tree");
	const request = () => {
		const { text, opened, closed } = state;
		return { subject, text, opened, closed, chosen: untracked(() => state.chosen) };
	};
	let current: OutlineRow | undefined;
	const toggle = ({ node, open }: OutlineRow) => setOpen(state, [node], !open, node);
	const grid: PagedGrid<OutlineRow> = new PagedGrid(tree, {
		draw: (row) => drawRow(row, toggle),
		fetch: async (start, count) => (await session.core.call("outline", { ...request(), start, count })).rows,
		choose(row) {
			current = row;
			state.set({ chosen: row.node });
		},
		outdated: () => state.gone || page.waiting,
	});
	const page = Answer.to({
		question: () => (state.gone ? undefined : { ...request(), ...grid.stretch }),
		ask: async (question, options) => ({
			start: question.start,
			...(await session.core.call("outline", question, options)),
		}),
	});
	effect(() => {
		tree.ariaBusy = String(page.waiting);
		if (!page.value || page.waiting) return;
		const { total, rows, start, position, found } = page.value;
		untracked(() => {
			fill(element, { found });
			grid.update(total, rows, start);
			if (position >= 0) grid.activate(position);
		});
	});
	tree.addEventListener("keydown", (event) => {
		const wanted = { ArrowRight: true, ArrowLeft: false, Enter: !current?.open }[event.key];
		if (current && wanted !== undefined && current.open === !wanted) toggle(current);
	});
}

function drawRow(row: OutlineRow | undefined, toggle: (row: OutlineRow) => void): HTMLElement {
	const element = make("outline-row", { label: row?.label ?? "", note: row?.note ?? "" });
	if (!row) return element;
	element.style.setProperty("--depth", String(Math.min(row.depth, 16)));
	element.ariaLevel = String(row.depth + 1);
	element.toggleAttribute("data-context", row.context);
	if (row.open === null) return element;
	element.ariaExpanded = String(row.open);
	element.querySelector(".twisty")?.addEventListener("click", () => toggle(row));
	return element;
}

function drawFields(showing: Showing, place: HTMLElement, page: FieldsPage | undefined, state: State<Browsing>): void {
	const hadFocus = place.contains(document.activeElement);
	const { fields = [], label = "", more = "" } = page ?? {};
	const lines = fields.flatMap((field, i) => {
		const heading = field.group && field.group !== fields[i - 1]?.group;
		return [...(heading ? [make("field-group", { group: field.group })] : []), drawField(showing, field, state)];
	});
	slot(fill(place, { chosen: label, more }), "list").replaceChildren(...lines);
	place.scrollTop = 0;
	if (hadFocus) place.focus();
}

function drawField({ session }: Showing, field: FieldRow, state: State<Browsing>): HTMLElement {
	const { name, type, text, choice, nodes } = field;
	const [node, ...above] = nodes;
	const isLink = node !== undefined || choice;
	const line = make("field", { name, type, text: isLink ? "" : text, link: isLink ? text : "" });
	slot(line, "link").onclick = () => {
		if (node === undefined) return session.history.go({ tab: "resources", choice: choice ?? undefined });
		const search = line.closest(".outline")?.querySelector("input");
		if (search) search.value = "";
		state.set({ text: "" });
		setOpen(state, above, true, node);
	};
	return line;
}
