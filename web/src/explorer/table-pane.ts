import type { Row } from "../core/api.gen.ts";
import { byId, fill, make, showState, slot } from "../ui/dom.ts";
import { formatSize } from "../ui/format.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { type GridOwner, VirtualGrid } from "../ui/virtual-grid.ts";
import type { Session } from "./session.ts";

/** Rows fetched beyond each end of the view, so that scrolling seldom waits. */
const margin = 60;

/** The middle pane: the rows that match the query, fetched a screenful at a time. */
export class TablePane implements GridOwner {
	#grid = new VirtualGrid(byId("grid"), this);
	#latest = new Latest();
	#held: { start: number; rows: Row[] } = { start: 0, rows: [] };
	#view = { start: 0, count: 0 };
	total = 0;
	#fetching = false;
	#awaited?: number;

	constructor(private readonly session: Session) {
		for (const change of ["game", "names", "query"] as const)
			session.on(change, () => void this.#requery().catch(report));
	}

	async #requery(): Promise<void> {
		if (!this.session.overview) return void this.#latest.next();
		const request = { query: this.session.query, start: 0, count: 2 * margin };
		byId("grid").ariaBusy = "true";
		const page = await this.#latest.job(
			"Searching",
			(options) => this.session.core.call("rows", request, options),
			() => this.#stopped(),
		);
		this.#held = { start: 0, rows: page.rows };
		this.#awaited = undefined;
		byId("grid").ariaBusy = "false";
		byId("row-count").textContent = page.summary;
		byId("no-rows").hidden = page.total > 0;
		byId("needs").hidden = !page.needs;
		if (page.needs) fill(byId("needs"), { size: formatSize(page.needs.bytes), text: page.needs.text });
		this.total = page.total;
		this.#grid.reset(page.total);
	}

	/** The rows in view answer an earlier question, so they cannot stay. */
	#stopped(): void {
		byId("grid").ariaBusy = "false";
		byId("row-count").textContent = "Cancelled. Search again to list the rows.";
		byId("no-rows").hidden = byId("needs").hidden = true;
		this.total = 0;
		this.#grid.reset(0);
		if (this.session.query.sort) this.session.ask({ sort: "", descending: false });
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
		if (missing && !this.#fetching && byId("grid").ariaBusy !== "true") this.#fetch().catch(report);
	}

	async #fetch(): Promise<void> {
		const { query } = this.session;
		const start = Math.max(0, this.#view.start - margin);
		this.#fetching = true;
		try {
			const page = await this.session.core.call("rows", { query, start, count: this.#view.count + 2 * margin });
			if (query !== this.session.query) return;
			this.#held = { start, rows: page.rows };
		} finally {
			this.#fetching = false;
		}
		this.#grid.draw();
		if (this.#awaited !== undefined) this.choose(this.#awaited);
	}

	choose(position: number): void {
		const row = this.#at(position);
		this.#awaited = row ? undefined : position;
		if (row) this.session.choose({ handle: row.handle, name: row.id || row.name });
	}

	chooseFirst(): void {
		byId("grid").focus();
		this.#grid.activate(0);
	}
}
