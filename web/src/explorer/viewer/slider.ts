import type { Size } from "../../core/api.gen.ts";
import { make, slot } from "../../ui/dom.ts";

/** Two canvases, "older" and "newer", one over the other, with a line between them that can be dragged. */
export function makeSlider({ width, height }: Size = { width: 1, height: 1 }): HTMLElement {
	const element = make("picture-slider");
	const slider = slot(element, "slider", HTMLInputElement);
	element.style.setProperty("--aspect", String(width / height));
	slider.oninput = () => element.style.setProperty("--split", `${slider.value}%`);
	return element;
}
