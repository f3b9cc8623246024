import { byId, fill } from "../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../ui/drop.ts";
import { report } from "../ui/notices.ts";
import { followLinks } from "../ui/share.ts";
import type { Session } from "./session.ts";

/** The ways in (drops, file inputs, samples), the way out, and which screen is shown. */
export function setUpOpening(session: Session): void {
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
		history.replaceState(null, "", location.pathname);
		session.close();
	};

	session.on("game", () => {
		const { overview } = session;
		const explorer = byId("explorer");
		const arriving = explorer.hidden === !!overview;
		byId("welcome").hidden = !!overview;
		explorer.hidden = !overview;
		explorer.dataset.system = overview?.system ?? "";
		fill(explorer, { title: overview?.title ?? "", about: overview?.summary ?? "" });
		if (arriving) byId(overview ? "search" : "main").focus({ preventScroll: true });
	});
}
