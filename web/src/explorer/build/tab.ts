import { effect, untracked } from "@preact/signals-core";
import type { Form, Plan, Selection } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { drawFinding } from "../../ui/findings.ts";
import { formatSize } from "../../ui/format.ts";
import { runJob } from "../../ui/job.ts";
import { describe, report, showNotes } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import { bind } from "../../ui/state.ts";
import { flatten } from "../../ui/tree.ts";
import type { Session } from "../session.ts";
import { applyReferences, draftFollows, setUpItems } from "./items.ts";

/** The Build tab. Go holds the draft, and is given one step at a time. */
export function setUpBuildPanel(session: Session): void {
	const { state, core } = session;
	const panel = byId("panel-build");
	const plan = Answer.to({
		label: "Checking the package",
		wanted: () => state.tab === "build",
		question: () => ({ form: state.form, follows: draftFollows(session) }),
		// A name that is half typed is no cause for a notice.
		ask: ({ form }, options) =>
			core.call("plan", form, options).catch((error: unknown) => {
				if (error instanceof Failure) return describe(error, "Not yet");
				throw error;
			}),
	});
	setUpAdding(session);
	setUpItems(session, panel);
	bindForm(session);
	byId("build-undo").onclick = () => session.undoStep().catch(report);
	byId("build-clear").onclick = () => {
		if (state.steps === state.savedSteps || confirm("The package is not saved. Clear it anyway?"))
			session.clearDraft().catch(report);
	};
	byId("build-save").onclick = () => saveBuild(session, plan).catch(report);

	effect(() => {
		for (const id of ["build-undo", "build-clear"]) byId(id).hidden = state.steps.length === 0;
		byId("not-kept").hidden = !state.secondTab || state.steps.length === 0;
		byId("build-number", HTMLInputElement).disabled = state.form.base;
	});
	effect(() => {
		const partitions = flatten(state.overview?.tree ?? []).filter(({ id }) => id);
		byId("build-partitions").replaceChildren(...partitions.map(({ id, label }) => new Option(label, id)));
	});
	effect(() => {
		const shown = plan.value;
		if (typeof shown === "string") {
			fill(panel, { verdict: shown, findings: "", suggestion: "", summary: "" });
			slot(panel, "result").hidden = false;
			byId("build-save").hidden = true;
			return;
		}
		slot(panel, "empty").hidden = shown ? shown.summary !== "" : state.steps.length > 0;
		slot(panel, "result").hidden = !shown?.summary && !shown?.warnings.length;
		if (shown) untracked(() => drawPlan(panel, shown, state.form));
	});
}

async function addDeletion(session: Session): Promise<void> {
	const field = byId("build-deletion", HTMLInputElement);
	const id = field.value;
	await session.take({ kind: "delete", id });
	if (field.value === id) field.value = "";
}

function setUpAdding(session: Session): void {
	const { state, core } = session;
	acceptChosen("build-folder", async (files) =>
		session.take({ kind: "folder", files: await runJob("Listing files", (options) => core.lendMany(files, options)) }),
	);

	const deleteTyped = () => addDeletion(session).catch(report);
	byId("build-delete").onclick = deleteTyped;
	byId("build-deletion").onkeydown = ({ key }) => void (key === "Enter" && deleteTyped());

	async function pick(selection: Selection): Promise<void> {
		const { picks, notes } = await core.call("pick", selection);
		await session.take({ kind: "pick", picks });
		showNotes(notes);
		state.set({ tab: "build" });
	}
	async function pickChosen(): Promise<void> {
		const detail = await session.detail.settled();
		if (detail) await pick({ choices: [detail.choice] });
	}
	byId("pick-chosen").onclick = () => pickChosen().catch(report);
	byId("pick-listed").onclick = () => pick({ query: state.query }).catch(report);
}

function bindForm({ state }: Session): void {
	const field = (id: string, read: (form: Form) => string | number, write: (value: string) => Partial<Form>) =>
		bind(
			id === "build-partition" ? byId(id, HTMLInputElement) : byId(id, HTMLSelectElement),
			() => String(read(state.form) || ""),
			(value) => state.set({ form: { ...state.form, ...write(value) } }),
		);
	field(
		"build-partition",
		(form) => form.partition,
		(partition) => ({ partition }),
	);
	const number = byId("build-number", HTMLInputElement);
	// Go refuses -1, as it must refuse 0 and 1.5. An empty field is 0, which asks for a suggestion.
	const typedNumber = () => (number.validity.valid ? Number(number.value) : -1);
	number.oninput = () => state.set({ form: { ...state.form, number: typedNumber() } });
	effect(() => {
		if (state.form.number !== typedNumber()) number.value = String(state.form.number || "");
	});
	field(
		"build-kind",
		(form) => (form.base ? "base" : ""),
		(kind) => ({ base: kind === "base" }),
	);
	field(
		"build-version",
		(form) => form.version,
		(version) => ({ version: Number(version) }),
	);
	field(
		"build-layout",
		(form) => form.layout,
		(layout) => ({ layout }),
	);
}

function drawPlan(panel: HTMLElement, plan: Plan, asked: Form): void {
	const { file, form, suggestion, verdict, summary, bytes } = plan;
	const warnings = plan.warnings.join("\n");
	fill(panel, {
		suggestion,
		verdict,
		warnings,
		save: `Save ${file}`,
		summary: summary && `${summary}; ${formatSize(bytes)}`,
	});
	byId("build-save", HTMLButtonElement).hidden = !summary;
	slot(panel, "findings").replaceChildren(...plan.findings.map(drawFinding));
	byId("build-partition", HTMLInputElement).placeholder = form.partition;
	byId("build-number", HTMLInputElement).placeholder = String(form.number || "");
	for (const choice of ["version", "layout"] as const) {
		const label = asked[choice] ? "Suggested" : `${form[choice]} (suggested)`;
		byId(`build-${choice}`, HTMLSelectElement).options[0]?.replaceChildren(label);
	}
}

async function saveBuild(session: Session, answer: Answer<Plan | string>): Promise<void> {
	const { state, core } = session;
	await applyReferences(session);
	if (byId("build-deletion", HTMLInputElement).value.trim()) await addDeletion(session);
	// A check that failed or was cancelled is run again, so that the click gets a file or a reason.
	if (answer.stopped) answer.retry();
	const plan = await answer.settled();
	if (typeof plan === "string" || !plan?.summary) return;
	const errors = plan.findings.some(({ severity }) => severity === "error");
	if (errors && !confirm("The check found errors in this package. Save it anyway?")) return;
	const { steps, form } = state;
	const file = { name: plan.file, size: plan.bytes, command: `packice pack FOLDER -o ${plan.file}` };
	await session.inTurn(() => save(file, (options) => core.produce("build", form, options)));
	state.set({ savedSteps: steps });
}
