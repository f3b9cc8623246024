import { effect, untracked } from "@preact/signals-core";
import type { Outcome, Scenario } from "../core/api.gen.ts";
import { Answer } from "../ui/answer.ts";
import { drawLink, drawTouches } from "../ui/chain.ts";
import type { Core } from "../ui/core.ts";
import { fill, make, slot } from "../ui/dom.ts";
import { drawFinding } from "../ui/findings.ts";
import { listViewpoints } from "../ui/tree.ts";

/** A made-up game that is being worked on, in the playground or in an example of the manual. */
export interface Playing {
	/** Undefined until there is one to play. */
	scenario(): Scenario | undefined;
	change(changes: Partial<Scenario>): void;
}

/** Plays the game and draws the result, which follows from the scenario alone, so that a link's reader sees the same. */
export function showOutcome(core: Core, root: HTMLElement, playing: Playing): Answer<Outcome> {
	const outcome = Answer.to({
		question: playing.scenario,
		ask: (scenario, options) => core.call("play", scenario, options),
	});
	for (const name of ["show", "from"] as const) {
		const select = slot(root, name, HTMLSelectElement);
		select.onchange = () => playing.change({ [name]: select.value });
	}
	let lastFound: Outcome | undefined;
	effect(() => {
		const shown = outcome.value;
		if (!shown) return;
		draw(root, shown);
		if (shown.resolution.chain.length > 0 || shown.resolution.mods) lastFound = shown;
		// The resource in view has just been renamed or removed, so move on to one that exists.
		else if (shown.show === lastFound?.show && shown.mistakes.length <= lastFound.mistakes.length) {
			lastFound = undefined;
			untracked(() => playing.change({ show: "" }));
		}
	});
	return outcome;
}

function draw(root: HTMLElement, outcome: Outcome): void {
	const mistakes = outcome.mistakes.slice(0, 5).map(({ field, line, message }) => {
		return make("mistake", { place: `${field === "definition" ? "Definition, line" : "Line"} ${line}:`, message });
	});
	slot(root, "mistakes").replaceChildren(...mistakes);
	slot(root, "left-out").hidden = !outcome.mistakes.some(({ field }) => field === "contents");
	const show = slot(root, "show", HTMLSelectElement);
	show.replaceChildren(...outcome.resources.map((name) => new Option(name, name)));
	show.value = outcome.show;
	const from = slot(root, "from", HTMLSelectElement);
	listViewpoints(from, outcome.tree, outcome.levels);
	from.value = outcome.from;
	fill(root, { summary: outcome.resolution.summary });
	slot(root, "chain").replaceChildren(...outcome.resolution.chain.map(drawLink));
	drawTouches(root, outcome.resolution);
	root.querySelector("[data-slot=findings]")?.replaceChildren(...outcome.findings.map(drawFinding));
}
