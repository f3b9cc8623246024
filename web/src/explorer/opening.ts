import { effect } from "@preact/signals-core";
import { noWebAssembly } from "../ui/core.ts";
import { byId, fill } from "../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../ui/drop.ts";
import { report, showFaults } from "../ui/notices.ts";
import { followLinks } from "../ui/share.ts";
import type { Session } from "./session.ts";
import { noQuery } from "./state.ts";

/** The ways in (drops, file inputs, samples), the way out, and which screen is shown. */
export function setUpOpening(session: Session): void {
	const { state } = session;
	if (noWebAssembly) showFaults([noWebAssembly]);
	const receive = (files: PlacedFile[]) => session.addFiles(files);
	acceptDrops(receive);
	acceptChosen("open-files", receive);
	acceptChosen("open-folder", receive);
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-sample]")) {
		button.onclick = () => session.add({ sample: button.dataset.sample }).catch(report);
	}
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-start]")) {
		button.onclick = () => state.set({ tab: button.dataset.start });
	}
	void followLinks(session.core, async ({ system = "", definition = "", contents = "", show, from = "" }) => {
		if (state.overview) session.close();
		await session.add({ game: { system, definition, contents } });
		state.set({ query: { ...noQuery, from }, choice: show ? { name: show } : undefined });
	});

	const unsaved = () => state.steps.length > 0 && state.steps !== state.savedSteps;
	addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
	byId("close").onclick = () => {
		if (unsaved() && !confirm("The package that you are building is not saved. Close anyway?")) return;
		history.replaceState(null, "", location.pathname);
		session.close();
	};

	effect(() => {
		const { overview } = state;
		const explorer = byId("explorer");
		const arriving = explorer.hidden === session.working;
		byId("welcome").hidden = session.working;
		explorer.hidden = !session.working;
		explorer.dataset.system = overview?.system ?? "";
		const about = overview?.summary ?? "Add your game's folder to work against it.";
		fill(explorer, { title: overview?.title ?? "No game is open", about });
		if (!arriving) return;
		scrollTo(0, 0);
		byId(overview ? "search" : "main").focus({ preventScroll: true });
	});
}
