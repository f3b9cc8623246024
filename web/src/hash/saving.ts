import { slot } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";

const fileNames = { list: "hashes.txt", csv: "hashes.csv" };

export type Format = keyof typeof fileNames;

/** Connects a card's buttons that save its lines, one for each format. */
export function onSave(card: HTMLElement, save: (format: Format, name: string) => Promise<unknown>): void {
	for (const format of ["list", "csv"] as const) {
		slot(card, `save-${format}`).onclick = () => save(format, fileNames[format]).catch(report);
	}
}
