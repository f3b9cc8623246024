import { effect } from "@preact/signals-core";
import type { GameChange, Settings } from "../core/api.gen.ts";
import { Answer } from "../ui/answer.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";
import { drawResource } from "./resource-line.ts";
import type { Session } from "./session.ts";
import { isWhatIf } from "./state.ts";

/** Changes the what-if of one source, and rejects if Go refuses. */
export function changeWhatIf(session: Session, source: string, change: Partial<GameChange>): Promise<void> {
	return session.suppose(({ whatIf = [], ...others }) => {
		const step = { ...whatIf.find((other) => other.source === source), ...change, source };
		return session.core.call("adjust", {
			...others,
			whatIf: [...whatIf.filter((other) => other.source !== source), step],
		});
	});
}

/** The banner that says what the what-if changes, and undoes it. */
export function setUpWhatIf(session: Session): void {
	const { state, core } = session;
	const banner = byId("what-if");
	const active = () => isWhatIf(state.overview);

	async function undo(earlier: () => Settings | undefined): Promise<void> {
		await session.adjust(() => ({ whatIf: earlier()?.whatIf, framework: earlier()?.framework }));
		state.set({ earlierWhatIfs: state.earlierWhatIfs.slice(0, -1) });
		if (!active()) byId(`tab-${state.tab}`).focus();
	}
	slot(banner, "undo").onclick = () => undo(() => state.earlierWhatIfs.at(-1)).catch(report);
	slot(banner, "undoAll").onclick = () => undo(() => undefined).catch(report);

	const consequences = Answer.to({
		question: () => (active() ? session.about({}) : undefined),
		ask: (nothing, options) => core.call("consequences", nothing, options),
	});
	effect(() => {
		banner.hidden = !active();
		document.documentElement.classList.toggle("what-if-shown", active());
		slot(banner, "undoAll").hidden = state.earlierWhatIfs.length < 2;
	});
	effect(() => {
		const { steps = [], summary = "", shifts = [], more = "" } = consequences.value ?? {};
		const some = shifts.length > 0;
		fill(banner, { steps: steps.join(" "), summary: some ? summary : "", unchanged: some ? "" : summary, more });
		slot(banner, "shifts").replaceChildren(
			...shifts.map(({ listed, before, after }) => fill(drawResource(session, "shift", listed), { before, after })),
		);
	});
}
