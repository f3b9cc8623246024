import { report } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";

const bytesPerRow = 250;

/** Saves the filtered list as CSV or JSON. */
export function setUpExport({ core, rows, state }: Session): void {
	async function saveAs(format: string): Promise<void> {
		const size = ((await rows.settled())?.total ?? 0) * bytesPerRow;
		await save({ name: `resources.${format}`, size }, (options) =>
			core.produce("export", { query: state.query, format }, options),
		);
	}
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-export]")) {
		button.onclick = () => saveAs(button.dataset.export ?? "").catch(report);
	}
}
