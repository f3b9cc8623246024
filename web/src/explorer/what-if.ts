import type { Supposition } from "../core/api.gen.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { drawResource } from "./resource-line.ts";
import type { Session } from "./session.ts";

/** The what-if: its steps, their undoing, and the banner that says what they change. */
export class WhatIf {
	#banner = byId("what-if");
	#latest = new Latest();
	/** The what-if as it was before each step. */
	#history: Supposition[][] = [];

	constructor(private readonly session: Session) {
		slot(this.#banner, "undo").onclick = () => this.#restore(() => this.#history.at(-1) ?? []);
		slot(this.#banner, "undoAll").onclick = () => this.#restore(() => []);
		for (const change of ["game", "names"] as const) session.on(change, () => void this.#draw().catch(report));
	}

	/** Changes what is supposed of one source, and rejects if Go refuses. */
	async suppose(source: string, change: Partial<Supposition>): Promise<void> {
		let before: Supposition[] = [];
		await this.session.assume(({ whatIf = [] }) => {
			before = whatIf;
			const step = { ...whatIf.find((other) => other.source === source), ...change, source };
			return { whatIf: [...whatIf.filter((other) => other.source !== source), step] };
		});
		if (this.#active) this.#history.push(before);
		this.#offerUndoAll();
	}

	get #active(): boolean {
		return !!this.session.overview?.assumed.whatIf;
	}

	#restore(earlier: () => Supposition[]): void {
		this.session
			.assume(() => ({ whatIf: earlier() }))
			.then(() => {
				this.#history.pop();
				this.#offerUndoAll();
				if (!this.#active) byId(`tab-${this.session.tab}`).focus();
			})
			.catch(report);
	}

	#offerUndoAll(): void {
		slot(this.#banner, "undoAll").hidden = this.#history.length < 2;
	}

	async #draw(): Promise<void> {
		const signal = this.#latest.next();
		this.#banner.hidden = !this.#active;
		if (!this.#active) {
			this.#history = [];
			fill(this.#banner, { steps: "", summary: "", unchanged: "", shifts: "", more: "" });
			return;
		}
		const { steps, summary, shifts, more } = await this.session.core.call("consequences", {}, { signal });
		if (signal.aborted) return;
		const some = shifts.length > 0;
		fill(this.#banner, { steps: steps.join(" "), summary: some ? summary : "", unchanged: some ? "" : summary, more });
		slot(this.#banner, "shifts").replaceChildren(
			...shifts.map((shift) =>
				fill(drawResource(this.session, "shift", shift), { before: shift.before, after: shift.after }),
			),
		);
	}
}
