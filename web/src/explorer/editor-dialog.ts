import type { Draft, File as LentFile } from "../core/api.gen.ts";
import { Cancelled, Failure } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { Editor } from "../ui/editor.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { download } from "../ui/save.ts";
import type { Session } from "./session.ts";

/** What to do once the file is showing. */
export interface Intent {
	line?: number;
	raise?: boolean;
}

const mostChanges = 200;

/** Edits a packagedefinition.txt or thumbs.dat. The editor's text is the only copy: every button changes it, and saving reads it. */
export class EditorDialog {
	#root = byId("editor", HTMLDialogElement);
	#editor = new Editor(slot(this.#root, "text"), "The file's text", () => this.#guard(this.#review()));
	#key = slot(this.#root, "key", HTMLSelectElement);
	#level = slot(this.#root, "level", HTMLInputElement);
	#partition = slot(this.#root, "partition", HTMLSelectElement);
	#latest = new Latest();
	#file?: LentFile;
	#saved = { text: "", key: "" };
	#isDefinition = false;

	constructor(private readonly session: Session) {
		const close = () => this.#mayLeave() && this.#root.close();
		slot(this.#root, "close").onclick = close;
		// A second Escape would close a dialog whatever its cancel handler says.
		addEventListener("keydown", (event) => {
			if (event.key !== "Escape" || !this.#root.open || event.defaultPrevented) return;
			event.preventDefault();
			close();
		});
		addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
		slot(this.#root, "save").onclick = () => this.#guard(this.#save());
		for (const row of this.#root.querySelectorAll<HTMLElement>("[data-action]")) {
			const apply = () => this.#guard(this.#apply(row.dataset.action ?? "", row.querySelector("input")?.value));
			row.querySelector("button")?.addEventListener("click", apply);
			row.querySelector("input")?.addEventListener("keydown", ({ key }) => key === "Enter" && apply());
		}
	}

	async open(name: string, bytes: Blob, { line, raise }: Intent): Promise<void> {
		const file = this.session.core.lendOne(name, bytes);
		const opened = await this.session.core.call("editOpen", file);
		if (!this.#mayLeave()) return;
		this.#file = file;
		this.#saved = opened;
		this.#isDefinition = opened.isDefinition;
		this.#editor.load(opened.text);
		this.#key.value = opened.key;
		this.#level.valueAsNumber = opened.level;
		const about = `${opened.encoding}, ${opened.key ? `encrypted with the ${opened.key} key` : "not encrypted"}`;
		fill(this.#root, { name, about, problem: opened.warning });
		slot(this.#root, "tools").hidden = !opened.isDefinition;
		if (!this.#root.open) this.#root.showModal();
		await (raise ? this.#apply("raise") : this.#review());
		this.#editor.goTo(line ?? 1);
		if (raise) slot(this.#root, "save").focus();
	}

	get #unsaved(): boolean {
		return this.#root.open && (this.#editor.value !== this.#saved.text || this.#key.value !== this.#saved.key);
	}

	#mayLeave(): boolean {
		return !this.#unsaved || confirm("Your edits are not saved. Leave them?");
	}

	#draft(): Draft {
		if (!this.#file) throw new Cancelled();
		return { file: this.#file, text: this.#editor.value, key: this.#key.value };
	}

	/** The page's notices lie behind the dialog, so problems are shown in it. */
	#guard(work: Promise<void>): void {
		fill(this.#root, { problem: "" });
		work.catch((error: unknown) => {
			if (!(error instanceof Failure)) return report(error);
			fill(this.#root, { problem: error.faults.map(({ cause, fix }) => `That failed: ${cause}. ${fix}`).join(" ") });
		});
	}

	async #apply(kind: string, value = ""): Promise<void> {
		const text = this.#editor.value;
		const level = Math.trunc(this.#level.valueAsNumber) || 0;
		const edited = await this.session.core.call("editApply", {
			text,
			kind,
			value,
			level,
			partition: this.#partition.value,
		});
		// What was typed in the meantime must not be lost.
		if (this.#editor.value !== text) return this.#apply(kind, value);
		this.#editor.value = edited;
		await this.#review();
	}

	async #review(): Promise<void> {
		const signal = this.#latest.next();
		slot(this.#root, "saved").hidden = true;
		const { changes, findings, partitions } = await this.session.core.call("editReview", this.#draft(), { signal });
		if (signal.aborted) return;
		this.#editor.mark(
			findings.flatMap(({ line, message, hint, severity }) =>
				line ? [{ line, message: `${message} ${hint}`, severity: severity === "error" ? "error" : "warning" }] : [],
			),
		);
		const chosen = this.#partition.value;
		this.#partition.replaceChildren(...partitions.map(({ id, label }) => new Option(label, id, false, id === chosen)));
		const lines = changes.reduce((sum, change) => sum + Math.max(change.old.length, change.new.length), 0);
		fill(this.#root, { count: lines === 0 ? "No changed lines" : `Changed lines: ${lines}` });
		const shown = changes.slice(0, mostChanges).map((change) =>
			make("change", {
				line: `Line ${change.line}`,
				old: change.old.map((text) => `− ${text}`).join("\n"),
				new: change.new.map((text) => `+ ${text}`).join("\n"),
			}),
		);
		slot(this.#root, "changes").replaceChildren(...shown);
	}

	async #save(): Promise<void> {
		const draft = this.#draft();
		const { output } = await this.session.core.produce("editSave", draft);
		download(draft.file.path, output);
		this.#saved = draft;
		slot(this.#root, "saved").hidden = false;
		const trial = slot(this.#root, "try");
		trial.hidden = !this.#isDefinition;
		trial.onclick = () => {
			if (!this.#mayLeave()) return;
			this.#root.close();
			this.session.addFiles([{ path: draft.file.path, file: new File([output], draft.file.path) }]).catch(report);
		};
	}
}
