// The viewer's controls for putting another picture in the place of a texture or a GFXI.
import { effect } from "@preact/signals-core";
import { fill, make, slot } from "../../ui/dom.ts";
import { takePictureDrops } from "../../ui/drop.ts";
import { report } from "../../ui/notices.ts";
import { editItem } from "../build/items.ts";
import type { Showing } from "../viewer/drawer.ts";
import { choosePicture, replacePicture, targetOf } from "./dialog.ts";

/** stage is where the picture is drawn, and where another can be dropped. */
export function drawReplacing(showing: Showing, stage: HTMLElement): HTMLElement {
	const { session, subject, gone } = showing;
	const { projects, state } = session;
	const element = make("picture-replacing");
	slot(element, "choose").onclick = () => choosePicture(showing);
	takePictureDrops(stage, (file) => replacePicture({ old: showing, file, scale: false }));

	async function showReplacement(): Promise<void> {
		const { hasEdits, name } = projects.state.summary;
		const last = hasEdits
			? (await projects.ask("picturesFor", targetOf(showing).id, { signal: gone })).at(-1)
			: undefined;
		slot(element, "replaced").hidden = !last;
		if (!last) return;
		const { id, partition } = last.target;
		fill(element, { by: `“${name}” replaces it with ${last.path}.` });
		slot(element, "compare").hidden = subject.in === "project" || state.previewing;
		slot(element, "compare").onclick = () =>
			state.set({ pair: { older: subject, newer: { name: id, partition, in: "project" } } });
		slot(element, "revert").onclick = () => {
			slot(element, "choose").focus();
			// The project may then have no copy to show.
			state.set({ projectShown: undefined });
			editItem(session, { kind: "remove", id, partition }).catch(report);
		};
	}
	// Reading the count is what makes it run again after each change.
	const stop = effect(() => void (projects.state.changes >= 0 && showReplacement().catch(report)));
	gone.addEventListener("abort", stop);
	return element;
}
