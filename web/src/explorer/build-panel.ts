import type { DraftStep, PackageDraft, Plan, PlanItem, RowSet } from "../core/api.gen.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen, type PlacedFile } from "../ui/drop.ts";
import { drawFinding } from "../ui/findings.ts";
import { formatSize } from "../ui/format.ts";
import { runJob } from "../ui/job.ts";
import { clearNotices, report } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { flatten } from "../ui/tree.ts";
import type { Session } from "./session.ts";
import { whileShown } from "./tabs.ts";

/** The Build tab. The draft is the steps taken so far; the core replays them for each answer. */
export class BuildPanel {
	#panel = byId("panel-build");
	#partition = byId("build-partition", HTMLInputElement);
	#number = byId("build-number", HTMLInputElement);
	#kind = byId("build-kind", HTMLSelectElement);
	#version = byId("build-version", HTMLSelectElement);
	#layout = byId("build-layout", HTMLSelectElement);
	#steps: DraftStep[] = [];
	#savedSteps = this.#steps;
	#replacing = "";
	#queue: Promise<unknown> = Promise.resolve();

	constructor(private readonly session: Session) {
		acceptChosen("build-folder", (files) => this.#addFolder(files));
		acceptChosen("build-replacement", (files) =>
			this.#take({ kind: "replace", id: this.#replacing, files: session.core.lend(files) }),
		);
		const deletion = byId("build-deletion", HTMLInputElement);
		const addDeletion = () => this.#take({ kind: "delete", id: deletion.value });
		byId("build-delete").onclick = addDeletion;
		deletion.onkeydown = ({ key }) => void (key === "Enter" && addDeletion());
		byId("build-undo").onclick = () => this.#revise((steps) => steps.slice(0, -1));
		slot(this.#panel, "result").onchange = () => this.#revise((steps) => steps);
		byId("pick-chosen").onclick = () => this.#pick({ handle: session.shownCopy, query: session.query }).catch(report);
		byId("pick-listed").onclick = () => this.#pick({ handle: null, query: session.query }).catch(report);
		session.takers.push(async (files) => {
			if (
				!(await session.core.call(
					"holdsResources",
					files.map(({ path }) => path),
				))
			)
				return files;
			await this.#addFolder(files);
			return [];
		});
		whileShown(session, "build", async () => session.overview?.system === "glacier" && this.#revise((steps) => steps));
		session.on("closed", () => {
			this.#savedSteps = this.#steps = [];
			for (const field of [this.#partition, this.#number, this.#kind, this.#version, this.#layout]) field.value = "";
			void this.#revise((steps) => steps);
		});
		addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
	}

	get unsaved(): boolean {
		return this.#steps.length > 0 && this.#steps !== this.#savedSteps;
	}

	async #addFolder(files: PlacedFile[]): Promise<void> {
		this.session.showTab("build");
		await this.#take({ kind: "folder", files: await this.session.core.lendMany(files) });
	}

	async #pick(rows: RowSet): Promise<void> {
		const picks = await this.session.core.call("pick", rows);
		this.session.showTab("build");
		await this.#take({ kind: "pick", picks });
	}

	#take(step: DraftStep): Promise<void> {
		clearNotices();
		return this.#revise((steps) => [...steps, step]);
	}

	/** A change is kept only if the core accepts it. */
	#revise(change: (steps: DraftStep[]) => DraftStep[]): Promise<void> {
		const revised = this.#queue.then(async () => {
			const draft: PackageDraft = {
				steps: change(this.#steps),
				partition: this.#partition.value,
				number: Math.trunc(Math.min(2 ** 31, this.#number.valueAsNumber)) || 0,
				base: this.#kind.value === "base",
				version: Number(this.#version.value),
				layout: this.#layout.value,
			};
			const plan = await runJob("Checking the package", (options) => this.session.core.call("plan", draft, options));
			this.#steps = draft.steps;
			this.#draw(plan, draft);
		});
		this.#queue = revised.catch(report);
		return this.#queue.then(() => undefined);
	}

	#draw(plan: Plan, draft: PackageDraft): void {
		const { file, suggestion, verdict, summary, bytes } = plan;
		const hadFocus = slot(this.#panel, "items").contains(document.activeElement);
		slot(this.#panel, "empty").hidden = summary !== "";
		slot(this.#panel, "result").hidden = summary === "";
		byId("build-undo").hidden = draft.steps.length === 0;
		const warnings = plan.warnings.join("\n");
		fill(this.#panel, {
			suggestion,
			verdict,
			warnings,
			save: `Save ${file}`,
			summary: `${summary}; ${formatSize(bytes)}`,
		});
		slot(this.#panel, "items").replaceChildren(...plan.items.map((item) => this.#drawItem(item)));
		slot(this.#panel, "findings").replaceChildren(...plan.findings.map(drawFinding));
		this.#partition.placeholder = plan.partition;
		this.#number.placeholder = String(plan.number);
		this.#number.disabled = draft.base;
		this.#version.options[0]?.replaceChildren(draft.version ? "Suggested" : `${plan.version} (suggested)`);
		this.#layout.options[0]?.replaceChildren(draft.layout ? "Suggested" : `${plan.layout} (suggested)`);
		const partitions = flatten(this.session.overview?.tree ?? []).filter(({ id }) => id);
		byId("build-partitions").replaceChildren(...partitions.map(({ id, label }) => new Option(label, id)));
		byId("build-save").onclick = () => this.#save(plan, draft).catch(report);
		if (hadFocus) byId("build-undo").focus();
	}

	#drawItem({ id, name, deletion, type, size, origin, references }: PlanItem): HTMLElement {
		const about = deletion ? "" : [name && id, type, formatSize(size), origin].filter(Boolean).join(" · ");
		const item = make("build-item", { name: name || id, deletion: deletion ? "deletes" : "", about });
		for (const action of ["replace", "edit", "delete"]) slot(item, action).hidden = deletion;
		const text = slot(item, "references", HTMLTextAreaElement);
		text.value = references;
		slot(item, "replace").onclick = () => {
			this.#replacing = id;
			byId("build-replacement").click();
		};
		slot(item, "edit").onclick = () => {
			slot(item, "edit").ariaExpanded = String(!slot(item, "editing").toggleAttribute("hidden"));
		};
		slot(item, "apply").onclick = () => this.#take({ kind: "references", id, text: text.value });
		for (const kind of ["delete", "remove"]) slot(item, kind).onclick = () => this.#take({ kind, id });
		return item;
	}

	async #save(plan: Plan, draft: PackageDraft): Promise<void> {
		const errors = plan.findings.some(({ severity }) => severity === "error");
		if (errors && !confirm("The check found errors in this package. Save it anyway?")) return;
		const file = { name: plan.file, size: plan.bytes, command: `packice pack FOLDER -o ${plan.file}` };
		await save(file, (options) => this.session.core.produce("build", draft, options));
		this.#savedSteps = draft.steps;
	}
}
