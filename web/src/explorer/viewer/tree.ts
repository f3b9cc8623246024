// A searchable tree, which remembers where it was left. It serves for reading a copy and for editing it.
import { effect, untracked } from "@preact/signals-core";
import type { OutlinePage, OutlineRequest, OutlineRow, Overview } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import type { CallOptions } from "../../ui/core.ts";
import { fill, make, showState, slot } from "../../ui/dom.ts";
import { PagedGrid } from "../../ui/paged-grid.ts";
import { createState, type State } from "../../ui/state.ts";
import { type Showing, spotIn } from "./drawer.ts";

export interface Browsing {
	text: string;
	opened: number[];
	closed: number[];
	/** -1 stands for the node that is sought, or else the first match. */
	chosen: number;
	/** The keys of the chosen node, and of the last that the user was taken to. */
	key: string;
	sought: string;
	/** The node to go to, from 1, while no key is sought. */
	soughtNode: number;
	gone: boolean;
}

/** Where a tree's nodes come from. */
export interface Nodes {
	/** Reading and editing number the same nodes differently, so a place is carried between them by its key. */
	name: string;
	ask(request: OutlineRequest, options?: CallOptions): Promise<OutlinePage>;
	/** Reads the state that the nodes depend on. */
	follow?(): unknown;
}

type Left = Omit<Browsing, "gone"> & { name: string; visit: number | undefined };

/** Where each copy's tree was left, so that Back returns there. Nodes' numbers are valid only within one game. */
const places = new WeakMap<Overview, Map<string, Left>>();

function browse(showing: Showing, name: string): State<Browsing> {
	const { session, subject, gone } = showing;
	const game = session.state.overview;
	const all = (game && places.get(game)) ?? new Map<string, Left>();
	if (game) places.set(game, all);
	const id = JSON.stringify(subject);
	const left = all.get(id);
	const keepsNumbers = left?.name === name && subject.in !== "project";
	const start = { text: left?.text ?? "", opened: [], closed: [], chosen: -1, key: "", sought: left?.key ?? "" };
	const state = createState<Browsing>({ soughtNode: 0, ...(keepsNumbers ? left : start), gone: false });
	const spot = spotIn(showing);
	if (spot && spot.visit !== left?.visit) {
		const soughtNode = name === "reading" ? (spot.node ?? 0) : 0;
		state.set({ ...start, text: "", sought: soughtNode ? "" : (spot.key ?? ""), soughtNode });
	}
	gone.addEventListener("abort", () => {
		const { text, opened, closed, chosen, key, sought, soughtNode } = state;
		all.set(id, { name, text, opened, closed, chosen, key, sought, soughtNode, visit: spot?.visit });
		state.set({ gone: true });
	});
	return state;
}

/** Makes the search field and the tree inside an element work. */
export function setUpBrowsing(showing: Showing, element: HTMLElement, nodes: Nodes): State<Browsing> {
	const state = browse(showing, nodes.name);
	const search = slot(element, "search", HTMLInputElement);
	search.value = state.text;
	search.oninput = () =>
		state.set({ text: search.value, opened: [], closed: [], chosen: -1, key: "", sought: "", soughtNode: 0 });
	search.onkeydown = (event) => {
		if (event.key !== "Enter" && event.key !== "ArrowDown") return;
		event.preventDefault();
		slot(element, "tree").focus();
	};
	setUpTree(showing, element, state, nodes);
	return state;
}

export function setOpen(state: State<Browsing>, nodes: number[], open: boolean, chosen: number): void {
	const others = (list: number[]) => list.filter((node) => !nodes.includes(node));
	const { opened, closed } = state;
	state.set({
		opened: open ? [...others(opened), ...nodes] : others(opened),
		closed: open ? others(closed) : [...others(closed), ...nodes],
		chosen,
	});
}

function setUpTree({ subject }: Showing, element: HTMLElement, state: State<Browsing>, nodes: Nodes): void {
	const tree = slot(element, "tree");
	const request = () => {
		const { text, opened, closed, sought, soughtNode } = state;
		nodes.follow?.();
		return { subject, text, opened, closed, sought, soughtNode, chosen: untracked(() => state.chosen) };
	};
	let current: OutlineRow | undefined;
	const toggle = ({ node, open }: OutlineRow) => setOpen(state, [node], !open, node);
	const grid: PagedGrid<OutlineRow> = new PagedGrid(tree, {
		draw: (row) => drawRow(row, toggle),
		fetch: async (start, count) => (await nodes.ask({ ...request(), start, count })).rows,
		choose(row) {
			current = row;
			state.set({ chosen: row.node, key: row.key });
		},
		outdated: () => state.gone || page.waiting,
	});
	const page = Answer.to({
		question: () => (state.gone ? undefined : { ...request(), ...grid.stretch }),
		ask: async (question, options) => ({
			start: question.start,
			...(await nodes.ask(question, options)),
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
	if (row.mark) showState(slot(element, "mark"), row.mark);
	if (row.open === null) return element;
	element.ariaExpanded = String(row.open);
	element.querySelector(".twisty")?.addEventListener("click", () => toggle(row));
	return element;
}
