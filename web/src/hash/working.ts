import type { Working } from "../core/api.gen.ts";
import { fill, make, slot } from "../ui/dom.ts";

/** Draws how one path becomes its RRID. */
export function drawWorking(root: HTMLElement, working: Working): void {
	const { leading, before, marked, after, warning, recipe, digest } = working;
	fill(root, { before, marked, after, warning, recipe });
	slot(root, "leading").replaceChildren(
		...leading.map(({ label, id, decimal }) => make("leading-id", { label, id, decimal })),
	);
	slot(root, "steps").hidden = digest.length === 0;
	const bytes = digest.map(({ hex, role }) => {
		const byte = make("digest-byte", { hex });
		byte.dataset.role = role;
		return byte;
	});
	slot(root, "digest").replaceChildren(...bytes);
}

/** Draws the ID as boxes within boxes, the source innermost. */
export function drawNesting(section: HTMLElement, { source, steps, platform }: Working): void {
	section.hidden = steps.length === 0;
	let inner = make("nest-source", { source });
	for (const [i, { parameters, extension }] of steps.entries()) {
		const box = make("nest-step", { extension, platform: i === steps.length - 1 ? platform : "" });
		slot(box, "parameters").replaceChildren(...parameters.map((text) => make("nest-parameter", { text })));
		box.prepend(inner);
		inner = box;
	}
	slot(section, "boxes").replaceChildren(inner);
}

export function drawOthers(section: HTMLElement, { others }: Working): void {
	section.hidden = others.length === 0;
	const rows = others.map(({ label, id, same }) => make("other-id", { label, id, same: same ? "this one" : "" }));
	slot(section, "list").replaceChildren(...rows);
}
