import type { Finding } from "../core/api.gen.ts";
import { make, showState, slot } from "./dom.ts";

export function drawFinding({ code, severity, message, hint }: Finding): HTMLElement {
	const card = make("finding", { code, message, hint });
	card.dataset.severity = severity;
	showState(slot(card, "severity"), severity);
	const docs = slot(card, "docs");
	docs.setAttribute("href", `${docs.getAttribute("href")}${code}`);
	return card;
}
