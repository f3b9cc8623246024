// Shows the game with the project applied, in every tab that looks at the game.
import { effect, untracked } from "@preact/signals-core";
import { byId, fill, slot } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { isProjectTab } from "./bar.ts";

export function setUpPreview(session: Session): void {
	const { state, projects } = session;
	const button = byId("project-preview");
	const banner = byId("previewing");
	button.onclick = () => {
		state.set({ tab: "resources", previewing: true });
		slot(banner, "stop").focus();
	};
	slot(banner, "stop").onclick = () => {
		state.set({ previewing: false });
		byId(`tab-${state.tab}`).focus();
	};
	effect(() => {
		const { hasEdits, hasLines, name } = projects.state.summary;
		button.hidden = !state.overview?.tabs.includes("resources") || state.overview.loose || !(hasEdits || hasLines);
		banner.hidden = !state.previewing;
		fill(banner, { name });
	});
	// The Text and Build tabs change the project, and so show the game as it is without it.
	effect(() => {
		if (isProjectTab(state.tab) || state.overview?.system !== "glacier") state.set({ previewing: false });
	});

	let shownChanges = -1;
	effect(() => {
		const { overview, previewing } = state;
		const { changes } = projects.state;
		if (!overview || (overview.staged === previewing && (!previewing || changes === shownChanges))) return;
		shownChanges = changes;
		untracked(() => session.showProject()).catch((error: unknown) => {
			state.set({ previewing: false });
			report(error);
		});
	});
}
