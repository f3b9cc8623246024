import { effect, untracked } from "@preact/signals-core";
import type { Edit, File as LentFile, Review, Saved, Shown } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { Editor } from "../../ui/editor.ts";
import { describe, report, showNote } from "../../ui/notices.ts";
import { download } from "../../ui/save.ts";
import { bind, createState } from "../../ui/state.ts";
import type { Session } from "../session.ts";

/** What to do once the file is showing. */
export interface Intent {
	line?: number;
	raise?: boolean;
}

interface Editing {
	/** Undefined while the dialog is closed. */
	open: { file: LentFile; bytes: Blob; shown: Shown } | undefined;
	text: string;
	key: string;
	/** What was last saved, with its bytes and what to do with them. */
	saved: (Saved & { text: string; key: string; bytes: Blob }) | undefined;
	problem: string;
}

const mostChanges = 200;

/** Edits a packagedefinition.txt or thumbs.dat. Every button changes the one text, and saving reads it. */
export class EditorDialog {
	#state = createState<Editing>({ open: undefined, text: "", key: "", saved: undefined, problem: "" });
	#root = byId("editor", HTMLDialogElement);
	#editor: Editor = new Editor(slot(this.#root, "text"), "The file's text", () =>
		this.#state.set({ text: this.#editor.value, problem: "" }),
	);
	#level = slot(this.#root, "level", HTMLInputElement);
	#partition = slot(this.#root, "partition", HTMLSelectElement);

	constructor(private readonly session: Session) {
		const state = this.#state;
		slot(this.#root, "close").onclick = () => this.#close();
		// A second Escape would close a dialog whatever its cancel handler says.
		addEventListener("keydown", (event) => {
			if (event.key !== "Escape" || !state.open || event.defaultPrevented) return;
			event.preventDefault();
			this.#close();
		});
		this.#root.onclose = () => this.#root.open || session.state.set({ editing: false });
		slot(this.#root, "save").onclick = () => this.#guard(this.#save(), "Not saved");
		slot(this.#root, "try").onclick = () => this.#try();
		for (const row of this.#root.querySelectorAll<HTMLElement>("[data-action]")) {
			const apply = () => this.#guard(this.#apply(row.dataset.action ?? "", row.querySelector("input")?.value));
			row.querySelector("button")?.addEventListener("click", apply);
			row.querySelector("input")?.addEventListener("keydown", ({ key }) => key === "Enter" && apply());
		}
		bind(
			slot(this.#root, "key", HTMLSelectElement),
			() => state.key,
			(key) => state.set({ key }),
		);
		const review = Answer.to({
			question: () => this.#edit,
			ask: (edit, options) => session.core.call("editReview", edit, options),
		});
		effect(() => {
			if (!session.state.editing) untracked(() => this.#leave());
		});
		effect(() => this.#draw());
		effect(() => {
			const { open, text, key } = state;
			if (open)
				session.state.set({ edit: this.#unsaved ? { name: open.file.path, bytes: open.bytes, text, key } : undefined });
		});
		effect(() => review.value && this.#drawReview(review.value));
	}

	async open(name: string, bytes: Blob, { line, raise }: Intent): Promise<void> {
		const file = this.session.core.lendOne(name, bytes);
		const shown = await this.session.core.call("editOpen", file);
		// Edits that outlived a reload carry on if this is the file that they were made to.
		const { edit } = this.session.state;
		const resumed = edit?.name === name && (await edit.bytes.text()) === (await bytes.text()) ? edit : undefined;
		if (edit && !resumed && !confirm(`Your edits to ${edit.name} are not saved. Discard them?`)) return;
		const { text, key } = resumed ?? shown;
		this.#editor.load(text);
		this.#level.valueAsNumber = shown.level;
		this.session.state.set({ editing: true });
		this.#state.set({
			open: { file, bytes, shown },
			text,
			key,
			saved: undefined,
			problem: shown.warning,
		});
		if (raise) await this.#apply("raise");
		this.#editor.goTo(line ?? 1);
		if (raise) slot(this.#root, "save").focus();
	}

	get #edit(): Edit | undefined {
		const { open, text, key } = this.#state;
		return open && { file: open.file, text, key };
	}

	get #unsaved(): boolean {
		const { open, saved, text, key } = this.#state;
		const kept = saved ?? open?.shown;
		return !!open && (text !== kept?.text || key !== kept.key);
	}

	#close(): boolean {
		if (this.#unsaved && !confirm("Your edits are not saved. Discard them?")) return false;
		this.#state.set({ open: undefined });
		this.session.state.set({ edit: undefined, editing: false });
		return true;
	}

	/** Back, a drop and closing the game all shut the dialog with no chance to ask, so unsaved edits are kept. */
	#leave(): void {
		const { open } = this.#state;
		const unsaved = this.#unsaved;
		this.#state.set({ open: undefined });
		// The first screen has a button of its own for this.
		if (!open || !unsaved || !this.session.working) return;
		const run = () => this.open(open.file.path, open.bytes, {}).catch(report);
		showNote(`Your edits to ${open.file.path} are not saved yet.`, { label: "Continue editing", run });
	}

	/** The page's notices lie behind the dialog, so problems are shown in it. */
	#guard(work: Promise<void>, lead = "That failed"): void {
		this.#state.set({ problem: "" });
		work.catch((error: unknown) => {
			if (!(error instanceof Failure)) return report(error);
			this.#state.set({ problem: describe(error, lead) });
			// On a narrow screen the buttons are far below it.
			slot(this.#root, "problem").scrollIntoView({ block: "nearest" });
		});
	}

	async #apply(kind: string, value = ""): Promise<void> {
		const { text } = this.#state;
		const level = Math.trunc(this.#level.valueAsNumber) || 0;
		const action = { text, kind, value, level, partition: this.#partition.value };
		const edited = await this.session.core.call("editApply", action);
		// What was typed in the meantime must not be lost.
		if (this.#state.text !== text) return this.#apply(kind, value);
		this.#state.set({ text: edited });
	}

	async #save(): Promise<void> {
		const edit = this.#edit;
		if (!edit) return;
		const { result, output } = await this.session.core.produce("editSave", edit);
		download(edit.file.path, output);
		this.#state.set({ saved: { ...result, text: edit.text, key: edit.key, bytes: output } });
		slot(this.#root, "saved").scrollIntoView({ block: "nearest" });
	}

	#try(): void {
		const { open, saved } = this.#state;
		if (!open || !saved || !this.#close()) return;
		const { path } = open.file;
		this.session.addFiles([{ path, file: new File([saved.bytes], path) }]).catch(report);
	}

	#draw(): void {
		const { open, text, saved, problem } = this.#state;
		if (!open) {
			this.#root.close();
			return;
		}
		const { encoding, key, isDefinition } = open.shown;
		const about = `${encoding}, ${key ? `encrypted with the ${key} key` : "not encrypted"}`;
		fill(this.#root, { name: open.file.path, about, problem, advice: saved?.advice ?? "" });
		this.#editor.value = text;
		slot(this.#root, "tools").hidden = !isDefinition;
		slot(this.#root, "try").hidden = !isDefinition;
		slot(this.#root, "saved").hidden = !saved || this.#unsaved;
		slot(this.#root, "saved").toggleAttribute("data-risky", !!saved?.risky);
		if (!this.#root.open) this.#root.showModal();
	}

	#drawReview({ changes, findings, partitions }: Review): void {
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
}
