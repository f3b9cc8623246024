import { noWebAssembly } from "../ui/core.ts";
import { byId, fill } from "../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../ui/drop.ts";
import { report, showFaults, showNote } from "../ui/notices.ts";
import { followLinks } from "../ui/share.ts";
import { takeEditable } from "./editing.ts";
import type { Session } from "./session.ts";

/** The ways in (drops, file inputs, samples), the way out, and which screen is shown. */
export function setUpOpening(session: Session, unsaved: () => boolean): void {
	if (noWebAssembly) showFaults([noWebAssembly]);
	const receive = (files: PlacedFile[]) => session.addFiles(files);
	acceptDrops(receive);
	acceptChosen("open-files", receive);
	acceptChosen("open-folder", receive);
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-sample]")) {
		button.onclick = () => session.add({ sample: button.dataset.sample }).catch(report);
	}
	void followLinks(session.core, async ({ system = "", definition = "", contents = "", show, from = "" }) => {
		if (session.overview) session.close();
		await session.add({ game: { system, definition, contents } });
		session.ask({ from });
		if (show) session.choose({ handle: null, name: show });
	});
	byId("close").onclick = () => {
		if (unsaved() && !confirm("The package that you are building is not saved. Close anyway?")) return;
		history.replaceState(null, "", location.pathname);
		session.close();
	};

	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-start]")) {
		button.onclick = () => session.showTab(button.dataset.start ?? "");
	}
	session.takers.push(
		async (files) => {
			const left = await session.names.take(files);
			const idle = left.length < files.length && byId("explorer").hidden && byId("names-status").textContent;
			if (idle && left.length === 0) showNote("The hash list is loaded. Now open a game or a mod.");
			return left;
		},
		(files) => takeEditable(session, files),
	);

	const show = () => {
		const { overview, tab } = session;
		const explorer = byId("explorer");
		const working = !!overview || tab !== "resources";
		const arriving = explorer.hidden === working;
		byId("welcome").hidden = working;
		explorer.hidden = !working;
		explorer.dataset.system = overview?.system ?? "";
		const about = overview?.summary ?? "Add your game's folder to work against it.";
		fill(explorer, { title: overview?.title ?? "No game is open", about });
		if (!arriving) return;
		scrollTo(0, 0);
		byId(overview ? "search" : "main").focus({ preventScroll: true });
	};
	session.on("game", show);
	session.on("tab", show);
}
