import { effect, untracked } from "@preact/signals-core";
import type { Row, RowsPage } from "../core/api.gen.ts";
import { byId, fill, make, showState, slot } from "../ui/dom.ts";
import { formatSize } from "../ui/format.ts";
import { report } from "../ui/notices.ts";
import { type GridOwner, VirtualGrid } from "../ui/virtual-grid.ts";
import type { Session } from "./session.ts";

/** Rows fetched beyond each end of the view, so that scrolling seldom waits. */
const margin = 60;

/** The middle pane: the rows that match the query, fetched a screenful at a time. */
export class TablePane implements GridOwner {
	#grid = new VirtualGrid(byId("grid"), this);
	/** A stretch of the rows of the latest answer. */
	#held: { start: number; rows: Row[] } = { start: 0, rows: [] };
	#view = { start: 0, count: 0 };
	#fetching = false;
	/** A row that was chosen before it had been fetched. */
	#awaited?: number;

	constructor(private readonly session: Session) {
		const { rows, state } = session;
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
		this.#held = { start: 0, rows: page?.rows ?? [] };
		this.#awaited = undefined;
		byId("row-count").textContent = summary;
		byId("no-rows").hidden = page?.total !== 0;
		byId("needs").hidden = !page?.needs;
		if (page?.needs) fill(byId("needs"), { size: formatSize(page.needs.bytes), text: page.needs.text });
		this.#grid.reset(page?.total ?? 0);
	}

	#at(position: number): Row | undefined {
		return this.#held.rows[position - this.#held.start];
	}

	row(position: number): HTMLElement {
		const row = this.#at(position);
		if (!row) return make("row");
		const size = row.size === null ? "" : formatSize(row.size);
		const element = make("row", { id: row.id, name: row.short, type: row.type, size, source: row.source });
		slot(element, "name").title = row.hint ? `A hint, not the path: ${row.name}` : row.name;
		element.toggleAttribute("data-hint", row.hint);
		element.dataset.state = row.state;
		showState(slot(element, "state"), row.state);
		return element;
	}

	shown(start: number, count: number): void {
		this.#view = { start, count };
		const missing = count > 0 && !(this.#at(start) && this.#at(start + count - 1));
		if (missing && !this.#fetching && !this.session.rows.waiting) this.#fetch().catch(report);
	}

	async #fetch(): Promise<void> {
		const { rows, state, core } = this.session;
		const answered = rows.value;
		const start = Math.max(0, this.#view.start - margin);
		this.#fetching = true;
		try {
			const page = await core.call("rows", { query: state.query, start, count: this.#view.count + 2 * margin });
			if (rows.value === answered && !rows.waiting) this.#held = { start, rows: page.rows };
		} finally {
			this.#fetching = false;
		}
		this.#grid.draw();
		if (this.#awaited !== undefined) this.choose(this.#awaited);
	}

	choose(position: number): void {
		const row = this.#at(position);
		this.#awaited = row ? undefined : position;
		if (row) this.session.state.set({ choice: row.choice });
	}

	/** Chooses the first row of what has been typed, not of what was on show. */
	async chooseFirst(): Promise<void> {
		byId("grid").focus();
		if (await this.session.rows.settled()) this.#grid.activate(0);
	}
}
