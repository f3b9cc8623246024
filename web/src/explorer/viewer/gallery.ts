// The pictures among the listed rows, as thumbnails. Only those in view are decoded.
import { effect, untracked } from "@preact/signals-core";
import type { Row, RowsPage } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Cancelled } from "../../ui/core.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { paint } from "./pixels.ts";

const tilesAtOnce = 200;

export function setUpGallery(session: Session): void {
	const { state, core } = session;
	const gallery = byId("gallery");
	const shown = () => state.gallery && !state.query.inside && state.overview?.system === "glacier";
	byId("show-gallery").onclick = () => state.set({ gallery: !state.gallery });
	effect(() => {
		byId("show-gallery").ariaPressed = String(shown());
		gallery.hidden = !shown();
		byId("grid").hidden = shown();
	});
	const pictures = Answer.to({
		wanted: shown,
		question: () => session.about({ query: state.query, start: 0, count: tilesAtOnce }),
		ask: (request, options) => core.call("gallery", request, options),
	});
	effect(() => {
		const page = pictures.value;
		const gone = new AbortController();
		fill(gallery, { tiles: "", count: page?.summary ?? "" });
		gallery.scrollTop = 0;
		if (page) untracked(() => fillTiles(session, gallery, page, gone.signal));
		return () => gone.abort();
	});
	effect(() => {
		gallery.querySelector("[aria-current]")?.removeAttribute("aria-current");
		gallery.querySelector(`[value="${state.choice?.row ?? 0}"]`)?.setAttribute("aria-current", "true");
	});
	gallery.onkeydown = (event) => moveFocus(gallery, event);
}

function fillTiles(session: Session, gallery: HTMLElement, first: RowsPage, gone: AbortSignal): void {
	const { core, state } = session;
	const { query } = state;
	const list = slot(gallery, "tiles");
	const rows = new Map<Element, Row>();
	const loading = new Map<Element, AbortController>();
	const watcher = new IntersectionObserver(
		(entries) => {
			for (const { target, isIntersecting } of entries) {
				loading.get(target)?.abort();
				if (isIntersecting) load(target);
				else forget(target);
			}
		},
		{ root: gallery, rootMargin: "150px" },
	);
	gone.addEventListener("abort", () => watcher.disconnect());
	let last: Element | null = null;

	function add(page: RowsPage): void {
		for (const row of page.rows) {
			const tile = drawTile(session, row);
			tile.tabIndex = rows.size === 0 ? 0 : -1;
			rows.set(tile, row);
			list.append(tile);
			watcher.observe(tile);
		}
		last = rows.size < page.total ? list.lastElementChild : null;
	}
	function load(tile: Element): void {
		const left = new AbortController();
		const signal = AbortSignal.any([gone, left.signal]);
		loading.set(tile, left);
		core
			.produce("thumbnail", { name: "", ...rows.get(tile)?.choice, from: query.from }, { signal })
			.then((pixels) => paint(slot(tile, "canvas", HTMLCanvasElement), pixels, signal))
			.catch((error: unknown) => tile.toggleAttribute("data-unreadable", !(error instanceof Cancelled)));
		if (tile !== last) return;
		last = null;
		core
			.call("gallery", { query, start: rows.size, count: tilesAtOnce }, { signal: gone })
			.then((page) => gone.aborted || add(page), report);
	}
	add(first);
}

/** Lets go of a thumbnail's pixels. */
function forget(tile: Element): void {
	const canvas = slot(tile, "canvas", HTMLCanvasElement);
	if (canvas.dataset.painted) canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
	delete canvas.dataset.painted;
}

function drawTile({ state }: Session, row: Row): HTMLElement {
	const tile = make("thumbnail", { name: row.short || row.id, source: row.state === "wins" ? "" : row.state });
	tile.title = `${row.name || row.id}\n${row.source}`;
	tile.setAttribute("value", String(row.choice.row));
	tile.onclick = () => state.set({ choice: row.choice });
	tile.ondblclick = () => state.set({ enlarged: true });
	return tile;
}

function moveFocus(gallery: HTMLElement, event: KeyboardEvent): void {
	const tiles = [...gallery.querySelectorAll("button")];
	const across = tiles.filter((tile) => tile.offsetTop === tiles[0]?.offsetTop).length;
	const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
	const at = tiles.findIndex((tile) => tile.matches(":focus"));
	const next = step && at >= 0 && tiles[at + step];
	if (!next) return;
	event.preventDefault();
	for (const tile of tiles) tile.tabIndex = tile === next ? 0 : -1;
	next.focus();
	next.click();
}
