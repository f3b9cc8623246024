// A model to orbit, in one level of detail at a time.
import { fill, make, slot } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import type { Showing } from "./drawer.ts";

export function drawModel(showing: Showing): HTMLElement {
	const element = make("view-model");
	const levels = slot(element, "levels", HTMLSelectElement);
	levels.append(...showing.inside.levels.map((triangles, i) => new Option(`Level ${i + 1}: ${triangles}`)));
	if (levels.length === 0) element.hidden = true;
	else start(showing, element, levels).catch(report);
	return element;
}

async function start({ session, subject, inside, gone }: Showing, element: HTMLElement, levels: HTMLSelectElement) {
	const { createScene } = await import("./scene.ts");
	if (gone.aborted) return;
	const scene = createScene(slot(element, "canvas", HTMLCanvasElement), gone);
	if (!scene) {
		for (const name of ["stage", "tools"]) slot(element, name).hidden = true;
		fill(element, {
			trouble: `This browser has no WebGL to draw it. Its levels of detail: ${inside.levels.join("; ")}.`,
		});
		return;
	}
	async function show(): Promise<void> {
		const index = levels.selectedIndex;
		const { result, output } = await session.core.produce("model", { subject, index }, { signal: gone });
		const bytes = await output.arrayBuffer();
		if (!gone.aborted && index === levels.selectedIndex) scene?.show(result, bytes);
	}
	levels.onchange = () => show().catch(report);
	await show();
}
