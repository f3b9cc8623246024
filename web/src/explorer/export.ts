import { report } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import type { Session } from "./session.ts";

const bytesPerRow = 250;

/** Saves the filtered list as CSV or JSON. */
export function setUpExport(session: Session, rowCount: () => number): void {
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-export]")) {
		const format = button.dataset.export ?? "";
		button.onclick = () =>
			save({ name: `resources.${format}`, size: rowCount() * bytesPerRow }, (options) =>
				session.core.produce("export", { query: session.query, format }, options),
			).catch(report);
	}
}
