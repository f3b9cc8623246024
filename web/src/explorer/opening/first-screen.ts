import { effect } from "@preact/signals-core";
import { noWebAssembly } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../../ui/drop.ts";
import { report, showFaults } from "../../ui/notices.ts";
import { followLinks } from "../../ui/share.ts";
import type { Session } from "../session.ts";
import { noQuery, refit } from "../state.ts";

/** The ways in (drops, file inputs, samples), the way out, and which screen is shown. */
export function setUpOpening(session: Session): void {
	const { state } = session;
	if (noWebAssembly) showFaults([noWebAssembly]);
	const building = () => state.tab === "build";
	const receive = (files: PlacedFile[]) => session.addFiles(files, { build: building() });
	const comparing = () => state.tab === "compare";
	acceptDrops((files, handles) => session.addFiles(files, { handles, build: building(), compare: comparing() }), {
		emptyFolders: true,
	});
	const cover = slot(byId("drop-cover"), "text");
	const invitation = cover.textContent;
	effect(() => {
		cover.textContent = comparing() ? "Drop to compare with what is open." : invitation;
	});
	acceptChosen("open-files", receive);
	acceptChosen("open-folder", receive);
	acceptChosen("text-sheets", (files) => session.addFiles(files, { sheets: true }));
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-sample]")) {
		button.onclick = () => session.add({ sample: button.dataset.sample }).catch(report);
	}
	async function tour({ tour: sample, tab, show }: DOMStringMap): Promise<void> {
		await session.add({ sample });
		session.history.arrive({ tab, ...(show && { query: { ...noQuery, text: show }, choice: { name: show } }) });
		byId(`tab-${tab}`).focus();
	}
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-tour]")) {
		button.onclick = () => tour(button.dataset).catch(report);
	}
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-start]")) {
		button.onclick = () => state.set({ tab: button.dataset.start });
	}
	void followLinks(session.core, async ({ system = "", definition = "", contents = "", show, from = "" }) => {
		await session.add({ game: { system, definition, contents } });
		const place = { tab: state.tab, query: { ...noQuery, from }, choice: show ? { name: show } : undefined };
		if (state.overview) session.history.arrive(refit(place, state.overview));
	});

	addEventListener("beforeunload", (event) => {
		const rearranged = state.overview?.settings.framework && !state.gameKept;
		if (rearranged || session.projects.atRisk || (state.edit && !state.workKept)) event.preventDefault();
	});
	byId("close").onclick = () => {
		history.replaceState(null, "", location.pathname);
		session.close();
	};

	// A page cannot get its files back after another has taken its place.
	effect(() => {
		for (const link of document.querySelectorAll<HTMLAnchorElement>("header.site a:not(#skip)")) {
			link.target = state.overview ? "_blank" : "";
		}
	});

	effect(() => {
		const { overview } = state;
		const explorer = byId("explorer");
		const arriving = explorer.hidden === session.working;
		byId("welcome").hidden = session.working;
		explorer.hidden = !session.working;
		document.body.classList.toggle("exploring", session.working);
		explorer.dataset.system = overview?.system ?? "";
		const about = overview?.summary ?? "Add your game's folder to work against it.";
		fill(explorer, { title: overview?.title ?? "No game is open", about });
		if (!arriving) return;
		scrollTo(0, 0);
		byId(overview && state.tab === "resources" ? "search" : "main").focus({ preventScroll: true });
	});
}
