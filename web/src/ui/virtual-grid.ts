import { slot } from "./dom.ts";

/** Browsers stop scrolling near 17 million pixels, so a longer list maps onto this many. */
const maxScroll = 8_000_000;

export interface GridOwner {
	/** The row at a position, or a placeholder while it is fetched. */
	row(position: number): HTMLElement;
	/** These positions are now in view. */
	shown(start: number, count: number): void;
	choose(position: number): void;
}

/** A table that draws only the rows in view, and moves a row at a time like a spreadsheet. */
export class VirtualGrid {
	#count = 0;
	#top = 0;
	#active = -1;
	#fit = 1;
	#placedAt = 0;
	#rowHeight = 1;
	/** The part of a row that the wheel has turned, and the table has yet to move. */
	#turned = 0;

	constructor(
		private readonly scroller: HTMLElement,
		private readonly owner: GridOwner,
	) {
		new ResizeObserver(() => this.#layOut()).observe(scroller);
		scroller.addEventListener("scroll", () => this.#followScroll());
		scroller.addEventListener("wheel", (event) => this.#followWheel(event), { passive: false });
		scroller.addEventListener("keydown", (event) => this.#followKey(event));
		slot(scroller, "rows").addEventListener("click", ({ target }) => {
			const index = target instanceof Element ? target.closest("[role=row]")?.getAttribute("aria-rowindex") : null;
			if (index) this.activate(Number(index) - 1 - this.#headings);
		});
	}

	/** 1 if it has a row of headings. */
	get #headings(): number {
		return this.scroller.querySelectorAll(".head").length;
	}

	reset(count: number): void {
		this.#top = 0;
		this.resize(count);
	}

	resize(count: number, keepsActive = false): void {
		this.#count = count;
		if (!keepsActive) this.#active = -1;
		this.scroller.setAttribute("aria-rowcount", String(count + this.#headings));
		this.#layOut();
	}

	activate(position: number): void {
		if (this.#count === 0) return;
		this.#active = Math.max(0, Math.min(this.#count - 1, position));
		this.#moveTo(Math.max(this.#active - this.#fit + 1, Math.min(this.#top, this.#active)));
		this.owner.choose(this.#active);
	}

	step(rows: number): void {
		this.activate(this.#active < 0 && Number.isFinite(rows) ? this.#top : this.#active + rows);
	}

	draw(): void {
		const count = Math.min(this.#fit + 1, this.#count - this.#top);
		this.scroller.removeAttribute("aria-activedescendant");
		const rows = Array.from({ length: count }, (_, offset) => {
			const position = this.#top + offset;
			const row = this.owner.row(position);
			row.id = `${this.scroller.id}-row-${position}`;
			row.setAttribute("aria-rowindex", String(position + 1 + this.#headings));
			row.setAttribute("aria-selected", String(position === this.#active));
			if (position === this.#active) this.scroller.setAttribute("aria-activedescendant", row.id);
			return row;
		});
		slot(this.scroller, "rows").replaceChildren(...rows);
		this.owner.shown(this.#top, count);
	}

	get #lastTop(): number {
		return Math.max(0, this.#count - this.#fit);
	}

	get #range(): number {
		return Math.min(maxScroll, this.#lastTop * this.#rowHeight);
	}

	#layOut(): void {
		const activeWasShown = this.#active >= this.#top && this.#active <= this.#top + this.#fit;
		this.#rowHeight = Number.parseFloat(getComputedStyle(this.scroller).getPropertyValue("--row")) || 1;
		this.#fit = Math.max(1, Math.floor(this.scroller.clientHeight / this.#rowHeight) - this.#headings);
		slot(this.scroller, "window").style.height = `${this.scroller.clientHeight}px`;
		slot(this.scroller, "spacer").style.height = `${this.#range}px`;
		// Rows grow taller when the table is narrowed, which must not push the chosen one out of view.
		const top = activeWasShown ? Math.max(this.#top, this.#active - this.#fit + 1) : this.#top;
		this.#moveTo(Math.min(top, this.#lastTop));
	}

	#moveTo(top: number): void {
		this.#top = top;
		this.scroller.scrollTop = this.#lastTop && (top / this.#lastTop) * this.#range;
		this.#placedAt = this.scroller.scrollTop;
		this.draw();
	}

	#followScroll(): void {
		const { scrollTop } = this.scroller;
		if (scrollTop === this.#placedAt) return;
		this.#placedAt = scrollTop;
		const atEnd = scrollTop >= this.#range - 2;
		this.#top = atEnd ? this.#lastTop : Math.round((scrollTop / this.#range) * this.#lastTop);
		this.draw();
	}

	/** In a long list a pixel of the scrollbar is several rows, so the wheel would skip some. */
	#followWheel(event: WheelEvent): void {
		if (this.#range < maxScroll || event.ctrlKey) return;
		event.preventDefault();
		const rowsPerUnit = [1 / this.#rowHeight, 1, this.#fit][event.deltaMode] ?? 1;
		this.#turned += event.deltaY * rowsPerUnit;
		const rows = Math.trunc(this.#turned);
		this.#turned -= rows;
		this.#moveTo(Math.max(0, Math.min(this.#lastTop, this.#top + rows)));
	}

	#followKey(event: KeyboardEvent): void {
		const step = {
			ArrowDown: 1,
			ArrowUp: -1,
			PageDown: this.#fit,
			PageUp: -this.#fit,
			End: Number.POSITIVE_INFINITY,
			Home: Number.NEGATIVE_INFINITY,
		}[event.key];
		if (step === undefined || event.target !== this.scroller) return;
		event.preventDefault();
		this.step(step);
	}
}
