import { computed, effect, untracked } from "@preact/signals-core";
import type { Excerpt, Status, TextRow, TextRows } from "../../core/api.gen.ts";
import type { Answer } from "../../ui/answer.ts";
import { byId, fill, make, showState, slot } from "../../ui/dom.ts";
import { PagedGrid } from "../../ui/paged-grid.ts";
import type { Session } from "../session.ts";

/** The lines that the search and the filter choose. */
export class TextTable {
	readonly grid: PagedGrid<TextRow>;

	constructor(
		{ state, projects }: Session,
		private readonly rows: Answer<TextRows>,
		status: Answer<Status>,
	) {
		this.grid = new PagedGrid(byId("text-grid"), {
			draw: drawRow,
			fetch: async (start, count) => (await projects.ask("textRows", { query: state.textQuery, start, count })).rows,
			choose: (line) => state.set({ line, textReport: undefined }),
			outdated: () => rows.waiting || rows.stopped,
		});
		const page = computed(() => (rows.stopped ? undefined : rows.value));
		effect(() => {
			const { total = 0, rows = [], summary = "" } = page.value ?? {};
			byId("text-count").textContent = summary;
			untracked(() => this.grid.reset(total, rows));
		});
		effect(() => {
			if (projects.state.changes > 0) untracked(() => this.grid.refresh());
		});
		effect(() => {
			const { search, filter } = state.textQuery;
			const narrowed = !!(search.trim() || filter) && !!status.value?.lines;
			byId("text-grid").ariaBusy = String(rows.waiting);
			byId("text-none").hidden = !rows.stopped && page.value?.total !== 0;
			byId("text-show-all").hidden = !narrowed || rows.stopped;
			byId("text-retry").hidden = !rows.stopped;
			fill(byId("text-none"), { why: rows.stopped ? "The text has not been read." : whyEmpty(narrowed, status.value) });
		});
		byId("text-show-all").onclick = () => state.set({ textQuery: { ...state.textQuery, search: "", filter: "" } });
		byId("text-retry").onclick = () => {
			byId("tab-text").focus();
			rows.retry();
		};
	}

	/** Chooses the first row of what has been typed, not of what was on show. */
	async chooseFirst(): Promise<void> {
		byId("text-grid").focus();
		if (await this.rows.settled()) this.grid.activate(0);
	}
}

function whyEmpty(narrowed: boolean, status?: Status): string {
	if (narrowed) return "No line matches.";
	if (!status) return "";
	if (!status.hasGame) return "Add the folder of a Hitman or First Light game to see its text.";
	return "No string table or subtitle loads from what is open. Add the game's Runtime folder.";
}

function drawRow(row: TextRow | undefined): HTMLElement {
	if (!row) return make("text-row");
	const element = make("text-row", { label: row.label, in: row.in });
	slot(element, "label").title = row.label;
	drawExcerpt(slot(element, "said"), row.said);
	drawExcerpt(slot(element, "translated"), row.translated);
	showState(slot(element, "state"), row.state);
	return element;
}

function drawExcerpt(cell: HTMLElement, { before, match, after }: Excerpt): void {
	if (match) cell.append(before, Object.assign(document.createElement("mark"), { textContent: match }));
	if (after) cell.append(after);
}
