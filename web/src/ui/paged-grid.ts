import { report } from "./notices.ts";
import { type GridOwner, VirtualGrid } from "./virtual-grid.ts";

/** Rows fetched beyond each end of the view, so that scrolling seldom waits. */
const margin = 60;

interface RowSource<Row> {
	/** Without a row it gives a placeholder. */
	draw(row: Row | undefined): HTMLElement;
	fetch(start: number, count: number): Promise<Row[]>;
	choose(row: Row): void;
	/** True while the rows on show answer an earlier question. */
	outdated(): boolean;
}

/** A virtual grid whose rows are fetched from Go a screenful at a time. */
export class PagedGrid<Row> implements GridOwner {
	#grid: VirtualGrid;
	#held: { start: number; rows: Row[] } = { start: 0, rows: [] };
	#view = { start: 0, count: 0 };
	#fetching = false;
	#stale = false;
	/** A row that was chosen before it had been fetched. */
	#awaited?: number;

	constructor(
		scroller: HTMLElement,
		private readonly source: RowSource<Row>,
	) {
		this.#grid = new VirtualGrid(scroller, this);
	}

	/** The stretch to ask for, to draw the same place again. */
	get stretch(): { start: number; count: number } {
		return { start: Math.max(0, this.#view.start - margin), count: this.#view.count + 2 * margin };
	}

	/** Shows a new list from its top. */
	reset(total: number, rows: Row[]): void {
		this.#held = { start: 0, rows };
		this.#awaited = undefined;
		this.#grid.reset(total);
	}

	/** Shows a list that has changed, and stays where it was scrolled to. */
	update(total: number, rows: Row[], start: number): void {
		this.#held = { start, rows };
		this.#awaited = undefined;
		this.#grid.resize(total);
	}

	/** Shows a list that has gained rows at its end, and keeps the chosen one. */
	grow(total: number): void {
		this.#grid.resize(total, true);
	}

	/** Fetches the rows in view again, as what they say has changed. */
	refresh(): void {
		this.#held = { ...this.#held };
		this.#stale = true;
		this.#grid.draw();
	}

	activate(position: number): void {
		this.#grid.activate(position);
	}

	/** Chooses a row above or below the chosen one. */
	step(rows: number): void {
		this.#grid.step(rows);
	}

	#at(position: number): Row | undefined {
		return this.#held.rows[position - this.#held.start];
	}

	row(position: number): HTMLElement {
		return this.source.draw(this.#at(position));
	}

	shown(start: number, count: number): void {
		this.#view = { start, count };
		const missing = count > 0 && (this.#stale || !(this.#at(start) && this.#at(start + count - 1)));
		if (missing && !this.#fetching && !this.source.outdated()) this.#fetch().catch(report);
	}

	async #fetch(): Promise<void> {
		const held = this.#held;
		const { start, count } = this.stretch;
		this.#fetching = true;
		this.#stale = false;
		try {
			const rows = await this.source.fetch(start, count);
			if (this.#held === held && !this.source.outdated()) this.#held = { start, rows };
		} finally {
			this.#fetching = false;
		}
		this.#grid.draw();
		if (this.#awaited !== undefined) this.choose(this.#awaited);
	}

	choose(position: number): void {
		const row = this.#at(position);
		this.#awaited = row ? undefined : position;
		if (row) this.source.choose(row);
	}
}
