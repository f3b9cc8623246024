import { effect } from "@preact/signals-core";
import type { Checked, Finding } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { report } from "../../ui/notices.ts";
import { editDefinition } from "../editor/open.ts";
import type { Session } from "../session.ts";
import { offerSharing } from "../sharing.ts";
import { noQuery, sourceNames } from "../state.ts";
import { linkSlot } from "../viewer/links.ts";

/** Checks whatever is opened, says the outcome above the tabs, and lists the findings in theirs. */
export function setUpCheck(session: Session): void {
	const { state, core } = session;
	const strip = byId("check-strip");
	const panel = byId("panel-check");
	const check = Answer.to({
		label: "Checking",
		question: () => session.about({}),
		ask: (nothing, options) => core.call("check", nothing, { ...options, background: true }),
	});
	slot(strip, "more").onclick = () => {
		if (check.stopped) check.retry();
		else state.set({ tab: "check" });
		byId(`tab-${state.tab}`).focus();
	};
	byId("edit-definition").onclick = () => editDefinition(session).catch(report);

	effect(() => {
		slot(strip, "more").hidden = state.tab === "check" && !check.stopped;
	});
	effect(() => drawStrip(strip, check));
	effect(() => {
		const checked = check.stopped ? undefined : check.value;
		byId("edit-definition").hidden = !state.overview?.editable;
		byId("copy-report").hidden = !checked;
		fill(panel, {
			headline: checked?.headline ?? (check.stopped ? "Not checked" : ""),
			checked: checked?.checked ?? "",
			more: checked?.more ?? "",
		});
		if (state.tab !== "check") return;
		const cards = checked?.findings.map((finding, at) =>
			linkSlot(session, drawCard(session, checked, finding), "message", checked.links[at]),
		);
		slot(panel, "findings").replaceChildren(...(cards ?? []));
	});
}

function drawStrip(strip: HTMLElement, check: Answer<Checked>): void {
	if (!check.value || check.waiting || check.stopped) {
		strip.dataset.tone = "";
		fill(strip, {
			headline: check.stopped ? "Not checked." : "Checking…",
			first: "",
			more: check.stopped ? "Check now" : "",
		});
		return;
	}
	const { headline, errors, warnings, findings, partial, checked } = check.value;
	const troubled = errors + warnings > 0;
	strip.dataset.tone = errors > 0 ? "error" : warnings > 0 ? "warning" : partial ? "partial" : "fine";
	fill(strip, {
		headline: `${headline}.`,
		first: troubled ? (findings[0]?.message ?? "") : partial ? checked : "",
		more: troubled ? "See why, and how to fix it" : "What was checked",
	});
}

function link(text: string, run: () => unknown, className?: string): HTMLElement {
	const button = make("finding-link", { text });
	if (className) button.className = className;
	button.onclick = run;
	return button;
}

function drawCard(session: Session, { resources }: Checked, finding: Finding): HTMLElement {
	const editable = session.state.overview?.editable;
	const card = drawFinding(finding);
	const { code, line, files, ids } = finding;
	for (const { label, choice } of ids.flatMap((id) => resources[id] ?? [])) {
		slot(card, "resources").append(link(label || choice.name, () => session.reveal(choice)));
	}
	const actions = slot(card, "actions");
	if (editable && code === "patch-above-level") {
		actions.append(
			link("Raise the patch levels", () => editDefinition(session, { raise: true, line }).catch(report), "primary"),
		);
	}
	if (editable && line) {
		actions.append(link(`Line ${line}`, () => editDefinition(session, { line }).catch(report), "link"));
	}
	const sources = sourceNames(session.state.overview);
	for (const source of files.filter((file) => sources.includes(file)).slice(0, 3)) {
		actions.append(link(source, () => session.history.go({ tab: "resources", query: { ...noQuery, source } })));
	}
	offerSharing(session, card, finding);
	return card;
}
