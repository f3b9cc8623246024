// A picture, with zoom, channels and mips.
import { effect } from "@preact/signals-core";
import { fill, make, slot } from "../../ui/dom.ts";
import { bind, createState } from "../../ui/state.ts";
import { drawReplacing } from "../pictures/replacing.ts";
import type { Showing } from "./drawer.ts";
import { paintSize } from "./pixels.ts";

export function drawPicture(showing: Showing): HTMLElement {
	const { inside } = showing;
	const element = make("view-image");
	const canvas = slot(element, "canvas", HTMLCanvasElement);
	const state = createState({ size: "0", channels: inside.channels });
	const sizes = slot(element, "sizes", HTMLSelectElement);
	sizes.append(...inside.sizes.map(({ width, height }, i) => new Option(`${width} × ${height}`, String(i))));
	sizes.hidden = inside.sizes.length < 2;
	bind(
		sizes,
		() => state.size,
		(size) => state.set({ size }),
	);
	bind(
		slot(element, "channels", HTMLSelectElement),
		() => state.channels,
		(channels) => state.set({ channels }),
	);
	effect(() => {
		const outdated = new AbortController();
		const gone = AbortSignal.any([showing.gone, outdated.signal]);
		void paintSize({ ...showing, gone }, element, canvas, { index: Number(state.size), channels: state.channels });
		return () => outdated.abort();
	});
	setUpZoom(element, canvas, inside.sizes[0] ?? { width: 1, height: 1 });
	if (inside.replaceable) element.append(drawReplacing(showing, slot(element, "stage")));
	return element;
}

function setUpZoom(element: HTMLElement, canvas: HTMLCanvasElement, full: { width: number; height: number }): void {
	const stage = slot(element, "stage");
	const largestFit = 8;
	const fitting = () => Math.min(stage.clientWidth / full.width, stage.clientHeight / full.height, largestFit);
	/** Undefined while the picture follows the room that it has. */
	let zoom: number | undefined;
	function show(wanted: number | undefined): void {
		const middle = (start: number, seen: number, whole: number) => (start + seen / 2) / Math.max(1, whole);
		const x = middle(stage.scrollLeft, stage.clientWidth, stage.scrollWidth);
		const y = middle(stage.scrollTop, stage.clientHeight, stage.scrollHeight);
		zoom = wanted && Math.max(1 / 64, Math.min(64, wanted));
		const scale = zoom ?? fitting();
		canvas.style.width = `${Math.floor(full.width * scale)}px`;
		canvas.style.height = `${Math.floor(full.height * scale)}px`;
		canvas.style.imageRendering = scale >= 2 ? "pixelated" : "";
		fill(element, { zoom: `${Math.round(100 * scale)}%` });
		stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
	}
	const level = () => Math.log2(zoom ?? fitting());
	const zoomIn = () => show(2 ** (Math.floor(level() + 0.01) + 1));
	const zoomOut = () => show(2 ** (Math.ceil(level() - 0.01) - 1));
	slot(element, "in").onclick = zoomIn;
	slot(element, "out").onclick = zoomOut;
	slot(element, "fit").onclick = () => show(undefined);
	new ResizeObserver(() => show(zoom)).observe(stage);
	stage.onwheel = (event) => {
		if (!event.ctrlKey) return;
		event.preventDefault();
		show((zoom ?? fitting()) * 2 ** (-event.deltaY / 300));
	};
	stage.onpointermove = (event) => {
		if (event.buttons === 1 && event.pointerType === "mouse" && event.target === canvas)
			stage.scrollBy(-event.movementX, -event.movementY);
	};
}
