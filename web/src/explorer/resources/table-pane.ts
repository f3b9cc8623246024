import { effect, untracked } from "@preact/signals-core";
import type { Row, RowsPage } from "../../core/api.gen.ts";
import { byId, fill, make, showState, slot } from "../../ui/dom.ts";
import { formatSize } from "../../ui/format.ts";
import { PagedGrid } from "../../ui/paged-grid.ts";
import type { Session } from "../session.ts";

/** The middle pane: the rows that match the query. */
export class TablePane {
	#grid: PagedGrid<Row>;

	constructor(private readonly session: Session) {
		const { rows, state, core } = session;
		this.#grid = new PagedGrid(byId("grid"), {
			draw: drawRow,
			fetch: async (start, count) => (await core.call("rows", { query: state.query, start, count })).rows,
			choose: ({ choice }) => state.set({ choice }),
			outdated: () => rows.waiting,
		});
		effect(() => {
			byId("grid").ariaBusy = String(rows.waiting);
		});
		effect(() => {
			// After a cancel the rows in view answer an earlier question, so they cannot stay.
			const page = rows.stopped ? undefined : rows.value;
			const summary = rows.stopped ? "Cancelled. Search again to list the rows." : (page?.summary ?? "");
			untracked(() => this.#draw(page, summary));
		});
		effect(() => {
			if (rows.stopped && untracked(() => state.query.sort))
				queueMicrotask(() => session.ask({ sort: "", descending: false }));
		});
	}

	#draw(page: RowsPage | undefined, summary: string): void {
		byId("row-count").textContent = summary;
		byId("no-rows").hidden = page?.total !== 0;
		byId("needs").hidden = !page?.needs;
		if (page?.needs) fill(byId("needs"), { size: formatSize(page.needs.bytes), text: page.needs.text });
		this.#grid.reset(page?.total ?? 0, page?.rows ?? []);
	}

	/** Chooses the first row of what has been typed, not of what was on show. */
	async chooseFirst(): Promise<void> {
		this.session.state.set({ gallery: false });
		byId("grid").focus();
		if (await this.session.rows.settled()) this.#grid.activate(0);
	}
}

function drawRow(row: Row | undefined): HTMLElement {
	if (!row) return make("row");
	const size = row.size === null ? "" : formatSize(row.size);
	const element = make("row", { id: row.id, name: row.short, type: row.type, size, source: row.source });
	slot(element, "name").title = row.hint ? `A hint, not the path: ${row.name}` : row.name;
	element.toggleAttribute("data-hint", row.hint);
	element.dataset.state = row.state;
	showState(slot(element, "state"), row.state);
	return element;
}
