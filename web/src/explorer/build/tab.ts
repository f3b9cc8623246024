import { computed, effect, untracked } from "@preact/signals-core";
import type { Plan } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { drawFinding } from "../../ui/findings.ts";
import { formatSize } from "../../ui/format.ts";
import { runJob, runOnClick } from "../../ui/job.ts";
import { clearNotices, describe, report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { addFiles, pick } from "./adding.ts";
import { editItem, setUpItems, stageFollows } from "./items.ts";
import { setUpAdvanced, setUpForms, showChosen } from "./options.ts";
import { References } from "./references.ts";
import { buildRequest, planAfresh, saveBuild } from "./saving.ts";

/** The Build tab: what the open project holds, and the files that it comes to. */
export function setUpBuildPanel(session: Session): void {
	const { state, projects } = session;
	const panel = byId("panel-build");
	const references = new References(session);
	const request = computed(() => JSON.stringify([state.textQuery.language, projects.others]));
	const plan = Answer.to({
		label: "Checking the build",
		wanted: () => state.tab === "build" && state.overview?.system !== "c4",
		question: () => ({ follows: [request.value, stageFollows(session)] }),
		// A name that is half typed is no cause for a notice.
		ask: async (_, options) =>
			projects.ask("plan", await buildRequest(session), options).catch((error: unknown) => {
				if (error instanceof Failure) return describe(error, "Not yet");
				throw error;
			}),
	});
	setUpAdding(session);
	setUpItems(session, panel, references, plan);
	setUpForms(session, () => plan.value);
	setUpAdvanced(session);
	byId("build-clear").onclick = () => {
		clearNotices();
		projects.act({ kind: "clear" }).catch(report);
		byId("project-undo").focus();
	};
	runOnClick(byId("build-save"), () => checkAndSave(session, references));

	effect(() => {
		const { hasEdits, hasLines } = projects.state.summary;
		byId("build-clear").hidden = !hasEdits && !hasLines;
		slot(panel, "empty").hidden = hasEdits || hasLines;
		slot(panel, "oldCopies").hidden = !projects.hasOldCopies;
		// An emptied project may still have patches to take out of the game.
		const hasFile = typeof plan.value === "object" && !!plan.value.file;
		slot(panel, "result").hidden = !plan.value || !(hasEdits || hasLines || hasFile);
	});
	effect(() => {
		const shown = plan.value;
		if (!shown) return;
		// What was worked out for the other form must not be read or saved while the check is under way.
		if (typeof shown === "object" && shown.asMod === projects.state.options.asMod) {
			untracked(() => drawPlan(session, panel, shown));
			return;
		}
		const verdict = typeof shown === "string" ? shown : "Checking…";
		fill(panel, { verdict, findings: "", notes: "", warnings: "", summary: "", instruction: "", caveat: "" });
		byId("build-save").hidden = true;
	});
}

async function addDeletion(session: Session): Promise<void> {
	const field = byId("build-deletion", HTMLInputElement);
	const id = field.value;
	await editItem(session, { kind: "delete", id });
	if (field.value === id) field.value = "";
}

function setUpAdding(session: Session): void {
	const { state, core } = session;
	for (const input of ["build-folder", "build-files"]) {
		acceptChosen(input, async (files) => {
			clearNotices();
			await addFiles(session, await runJob("Listing files", (options) => core.lendMany(files, options)));
		});
	}

	const deleteTyped = () => addDeletion(session).catch(report);
	byId("build-delete").onclick = ({ detail }) => void (detail < 2 && deleteTyped());
	byId("build-deletion").onkeydown = ({ key }) => void (key === "Enter" && deleteTyped());

	async function pickChosen(): Promise<void> {
		const detail = await session.detail.settled();
		if (detail) await pick(session, { choices: [detail.choice] });
	}
	byId("pick-chosen").onclick = () => pickChosen().catch(report);
	byId("pick-listed").onclick = () => pick(session, { query: state.query }).catch(report);
}

function drawPlan({ projects }: Session, panel: HTMLElement, plan: Plan): void {
	const { file, verdict, summary, bytes, instruction, caveat } = plan;
	fill(panel, {
		verdict,
		instruction,
		caveat,
		notes: plan.notes.join(" "),
		warnings: plan.warnings.join("\n"),
		save: file && `Save ${file}`,
		summary: summary && `${summary}; ${formatSize(bytes)}`,
	});
	byId("build-save").hidden = !file;
	slot(panel, "findings").replaceChildren(...plan.findings.map(drawFinding));
	showChosen(plan.form, projects.state.options.form);
}

/** What is typed and not yet applied goes into the build too. */
async function checkAndSave(session: Session, references: References): Promise<void> {
	await references.applyAll();
	if (byId("build-deletion", HTMLInputElement).value.trim()) await addDeletion(session);
	const plan = await planAfresh(session);
	const [error, ...others] = plan.findings.filter(({ severity }) => severity === "error");
	const more = others.length > 0 ? `\n\nThe page lists ${others.length} more.` : "";
	if (!plan.file || (error && !confirm(`${error.message}${more}\n\nSave the build anyway?`))) return;
	await saveBuild(session, plan);
}
