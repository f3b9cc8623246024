import type { Finding } from "../core/api.gen.ts";
import { make, showState, slot } from "./dom.ts";

export function drawFinding({ code, severity, message, hint }: Finding): HTMLElement {
	const card = make("finding", { code, message, hint });
	card.dataset.severity = severity;
	showState(slot(card, "severity"), severity);
	slot(card, "docs", HTMLAnchorElement).hash = code;
	return card;
}
