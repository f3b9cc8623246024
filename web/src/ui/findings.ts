import type { Finding } from "../core/api.gen.ts";
import { fill, make, showState, slot } from "./dom.ts";
import { formatCount } from "./format.ts";

/** A message names this many files at most. */
const mostNamed = 5;

export function drawFinding({ code, severity, message, hint, files }: Finding): HTMLElement {
	const card = make("finding", { code, message, hint });
	card.dataset.severity = severity;
	showState(slot(card, "severity"), severity);
	if (files.length > mostNamed) {
		slot(card, "files").hidden = false;
		fill(card, { fileCount: `All ${formatCount(files.length)} files`, fileNames: files.join("\n") });
	}
	const docs = slot(card, "docs");
	docs.setAttribute("href", `${docs.getAttribute("href")}${code}`);
	return card;
}
