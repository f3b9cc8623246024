import { effect } from "@preact/signals-core";
import type { Arrangement, ModChange } from "../core/api.gen.ts";
import { Answer } from "../ui/answer.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";
import { isProjectTab } from "./project/bar.ts";
import { drawResource } from "./resource-line.ts";
import type { Session } from "./session.ts";
import { isWhatIf } from "./state.ts";

/** Switches, moves or sets a mod of any kind, or one of its files. It rejects if Go refuses. */
export const changeWhatIf = (session: Session, change: ModChange): Promise<void> =>
	session.suppose(() => session.core.call("changeMods", change));

/** The banner that says what the what-if changes, and undoes it. */
export function setUpWhatIf(session: Session): void {
	const { state, core } = session;
	const banner = byId("what-if");
	const active = () => isWhatIf(state.overview) || !!state.overview?.modsApplied;

	async function undo(earlier: () => Arrangement | undefined): Promise<void> {
		await session.adjust(() => {
			const { whatIf, framework, asDeployed } = earlier() ?? {};
			return { whatIf, framework, asDeployed };
		});
		state.set({ earlierWhatIfs: state.earlierWhatIfs.slice(0, -1) });
		if (!isWhatIf(state.overview)) byId(`tab-${state.tab}`).focus();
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
		slot(banner, "unapplied").hidden = !state.overview?.modsApplied || !isProjectTab(state.tab);
		// A reload keeps the arrangement but not its steps, so only all of it can be undone then.
		const steps = state.earlierWhatIfs.length;
		slot(banner, "undo").hidden = !isWhatIf(state.overview) || steps === 0;
		slot(banner, "undoAll").hidden = !isWhatIf(state.overview) || steps === 1;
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
