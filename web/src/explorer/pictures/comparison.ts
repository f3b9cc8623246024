// A slider with the old picture on its left. On its right is the user's file as soon as anything can decode it, and
// then the finished texture.
import type { Subject } from "../../core/api.gen.ts";
import { slot } from "../../ui/dom.ts";
import type { Showing } from "../viewer/drawer.ts";
import { paint, paintFile, paintSize } from "../viewer/pixels.ts";
import { makeSlider } from "../viewer/slider.ts";

/** The slider cannot show more pixels than this, and decoding more would slow down the encoding and the page. */
const mostPixels = 1024 * 1024;

export class Comparison {
	readonly element: HTMLElement;
	/** Resolves to whether the browser could draw the file. */
	readonly isDrawn: Promise<boolean>;
	#old: Showing;
	#newer: HTMLCanvasElement;

	constructor(old: Showing, file: File) {
		// The viewer behind the dialog may move on, and these are still wanted.
		this.#old = { ...old, gone: new AbortController().signal };
		this.element = makeSlider(old.inside.sizes[0]);
		this.#newer = slot(this.element, "newer", HTMLCanvasElement);
		this.isDrawn = paintFile(this.#newer, file).then(
			() => true,
			() => false,
		);
		void this.#paint(this.#old, slot(this.element, "older", HTMLCanvasElement));
	}

	/** Go must have the picture planned. */
	async showPlanned(): Promise<void> {
		const { session, inside, gone } = this.#old;
		if (await this.isDrawn) return;
		await paint(this.#newer, await session.core.produce("plannedPixels", inside.channels), gone);
	}

	async showFinished(subject: Subject): Promise<void> {
		const inside = await this.#old.session.projects.ask("view", subject);
		await this.#paint({ ...this.#old, subject, inside }, this.#newer);
		this.element.dataset.finished = "";
	}

	#paint(showing: Showing, canvas: HTMLCanvasElement): Promise<void> {
		const { sizes, channels } = showing.inside;
		const fitting = sizes.findIndex(({ width, height }) => width * height <= mostPixels);
		return paintSize(showing, this.element, canvas, { index: Math.max(0, fitting), channels });
	}
}
