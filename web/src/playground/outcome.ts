import type { Outcome, Scenario } from "../core/api.gen.ts";
import { drawLink } from "../ui/chain.ts";
import type { Core } from "../ui/core.ts";
import { fill, make, slot } from "../ui/dom.ts";
import { drawFinding } from "../ui/findings.ts";
import { Latest } from "../ui/job.ts";
import { listViewpoints } from "../ui/tree.ts";

/** The result of a made-up game, in the playground or in an example of the manual. */
export class OutcomeView {
	/** The outcome in view, which is the last good one while the text has mistakes. */
	shown?: Outcome;
	/** What is asked of the game. */
	question: Pick<Scenario, "show" | "from">;
	#latest = new Latest();
	#show: HTMLSelectElement;
	#from: HTMLSelectElement;

	constructor(
		private readonly core: Core,
		private readonly root: HTMLElement,
		onAsk: () => void,
	) {
		this.#show = slot(root, "show", HTMLSelectElement);
		this.#from = slot(root, "from", HTMLSelectElement);
		this.question = { show: this.#show.value, from: this.#from.value };
		for (const select of [this.#show, this.#from]) {
			select.addEventListener("change", () => {
				this.question = { show: this.#show.value, from: this.#from.value };
				onAsk();
			});
		}
	}

	/** Resolves to nothing if a later call has overtaken this one. */
	async play(scenario: Scenario): Promise<Outcome | undefined> {
		const signal = this.#latest.next();
		const outcome = await this.core.call("play", scenario, { signal });
		if (signal.aborted) return undefined;
		// A game that came with a mistake, as some examples do, can still be explored.
		const stale = outcome.mistakes.length > (this.shown?.mistakes.length ?? Number.POSITIVE_INFINITY);
		// The resource in view has just been renamed or removed, so move on to one that exists.
		const vanished = outcome.show === this.shown?.show && this.shown.resolution.chain.length > 0;
		if (!stale && vanished && outcome.resolution.chain.length === 0 && scenario.show !== "") {
			this.question = { ...this.question, show: "" };
			return this.play({ ...scenario, show: "" });
		}
		const mistakes = outcome.mistakes.slice(0, 5).map(({ field, line, message }) => {
			return make("mistake", { place: `${field === "definition" ? "Definition, line" : "Line"} ${line}:`, message });
		});
		slot(this.root, "mistakes").replaceChildren(...mistakes);
		slot(this.root, "stale").hidden = !stale;
		if (!stale) this.#draw(outcome);
		this.root.querySelector("[data-slot=findings]")?.replaceChildren(...outcome.findings.slice(0, 20).map(drawFinding));
		return outcome;
	}

	#draw(outcome: Outcome): void {
		this.shown = outcome;
		this.#show.replaceChildren(...outcome.resources.map((name) => new Option(name, name)));
		this.#show.value = outcome.show;
		listViewpoints(this.#from, outcome.tree, outcome.levels);
		this.#from.value = outcome.from;
		fill(this.root, { summary: outcome.resolution.summary });
		slot(this.root, "chain").replaceChildren(...outcome.resolution.chain.map(drawLink));
	}
}
