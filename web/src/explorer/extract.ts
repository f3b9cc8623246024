import type { RowSet } from "../core/api.gen.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { formatCount, formatSize } from "../ui/format.ts";
import { report, showWarnings } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { noQuery, type Session } from "./session.ts";

/** The dialog that saves resources as a ZIP. */
export function setUpExtract(session: Session): void {
	const dialog = byId("extract", HTMLDialogElement);
	const scope = slot(dialog, "scope", HTMLSelectElement);
	const button = slot(dialog, "save", HTMLButtonElement);
	let bytes = 0;

	function rows(): RowSet {
		const { query, choice, shownCopy } = session;
		if (scope.value === "chosen") return { handle: shownCopy, query };
		if (scope.value === "needs")
			return { handle: null, query: { ...noQuery, from: query.from, needs: choice?.name ?? "" } };
		return { handle: null, query: scope.value === "winners" ? { ...query, state: "wins" } : query };
	}

	async function measure(): Promise<void> {
		button.disabled = true;
		const amount = await session.core.call("measure", rows());
		bytes = amount.bytes;
		button.disabled = amount.empty;
		fill(dialog, { amount: `Resources: ${formatCount(amount.count)}, ${formatSize(bytes)}` });
	}

	for (const opener of document.querySelectorAll<HTMLElement>("[data-extract]")) {
		opener.onclick = () => {
			for (const option of [...scope.options].slice(2)) option.disabled = session.shownCopy === null;
			scope.value = opener.dataset.extract ?? "";
			// For a C4 folder this fails, and says why.
			measure().then(() => dialog.showModal(), report);
		};
	}
	scope.onchange = () => measure().catch(report);
	slot(dialog, "close").onclick = () => dialog.close();
	button.onclick = () => {
		dialog.close();
		const request = {
			...rows(),
			sideFiles: slot(dialog, "side", HTMLSelectElement).value,
			byPath: slot(dialog, "by-path", HTMLInputElement).checked,
		};
		const file = { name: "resources.zip", size: bytes, command: "packice extract GAME_FOLDER -o out" };
		save(file, (options) => session.core.produce("extract", request, options)).then(showWarnings, report);
	};
}
