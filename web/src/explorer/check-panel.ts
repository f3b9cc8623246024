import type { Checked, Finding } from "../core/api.gen.ts";
import { copyText } from "../ui/copy.ts";
import { Cancelled } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { drawFinding } from "../ui/findings.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { flatten } from "../ui/tree.ts";
import { editDefinition } from "./editing.ts";
import { noQuery, type Session } from "./session.ts";

const mostCards = 200;

/** Checks whatever is opened, says the outcome above the tabs, and lists the findings in theirs. */
export function setUpCheck(session: Session): void {
	const strip = byId("check-strip");
	const panel = byId("panel-check");
	const latest = new Latest();
	slot(strip, "more").onclick = () => {
		session.showTab("check");
		byId("tab-check").focus();
	};
	byId("edit-definition").onclick = () => editDefinition(session).catch(report);

	async function check(): Promise<void> {
		const signal = latest.next();
		if (!session.overview) return;
		strip.dataset.tone = "";
		fill(strip, { headline: "Checking…", first: "", more: "" });
		// The first rows are asked for in this same turn, and must not wait behind the check.
		await Promise.resolve();
		const checked = await session.core.call("check", {}, { signal });
		if (signal.aborted) throw new Cancelled();
		const { headline, errors, warnings, findings } = checked;
		const troubled = errors + warnings > 0;
		strip.dataset.tone = errors > 0 ? "error" : warnings > 0 ? "warning" : "fine";
		const first = troubled ? (findings[0]?.message ?? "") : "";
		fill(strip, {
			headline: `${headline}.`,
			first,
			more: troubled ? "See why, and how to fix it" : "What was checked",
		});
		fill(panel, { headline, checked: checked.checked });
		byId("edit-definition").hidden = !checked.editable;
		byId("copy-report").onclick = () => copyText(checked.markdown, "the report");
		slot(panel, "findings").replaceChildren(...findings.slice(0, mostCards).map((f) => drawCard(session, checked, f)));
	}
	for (const change of ["game", "names"] as const) session.on(change, () => void check().catch(report));
	session.on("tab", () => {
		slot(strip, "more").hidden = session.tab === "check";
	});
}

function link(text: string, run: () => unknown, className?: string): HTMLElement {
	const button = make("finding-link", { text });
	if (className) button.className = className;
	button.onclick = run;
	return button;
}

function drawCard(session: Session, { paths, editable }: Checked, finding: Finding): HTMLElement {
	const card = drawFinding(finding);
	const { code, line, files, ids } = finding;
	slot(card, "resources").append(...ids.map((id) => link(paths[id] || id, () => session.reveal(id))));
	const actions = slot(card, "actions");
	if (editable && code === "patch-above-level") {
		actions.append(
			link("Raise the patch levels", () => editDefinition(session, { raise: true, line }).catch(report), "primary"),
		);
	}
	if (editable && line) {
		actions.append(link(`Line ${line}`, () => editDefinition(session, { line }).catch(report), "link"));
	}
	const sources = flatten(session.overview?.tree ?? []).flatMap((node) => node.sources.map(({ name }) => name));
	for (const source of files.filter((file) => sources.includes(file)).slice(0, 3)) {
		const show = () => {
			session.showTab("resources");
			session.ask({ ...noQuery, source });
		};
		actions.append(link(source, show));
	}
	return card;
}
