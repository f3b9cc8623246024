import type { Entry, LineID, Methods } from "../../core/api.gen.ts";
import type { CallOptions, Core } from "../../ui/core.ts";
import { report, showFaults } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";
import { Turns } from "../../ui/turns.ts";
import { alone, keep, keepTyped, nothingKept, recallRecent, recallSaved, recallTyped } from "./kept.ts";

/** After this many, the edits are folded into what Go saves. */
const mostEdits = 300;

export const nameOf = ({ language, key, source }: LineID | Entry): string => `${language} ${key} ${source}`;

/** Go holds the translation. This gives it to each new worker, passes changes on in order, and keeps them in the browser. */
export class Translation {
	readonly state = createState({
		/** Count the changes, and those that may have added or removed rows. */
		changes: 0,
		reloads: 0,
		started: false,
		kept: true,
	});
	#turns = new Turns();
	#recent = nothingKept;
	#saved?: Blob;
	/** The stamp that the storage had when it was last read or written. */
	#stamp = "";
	#loaded = false;
	/** True while the storage has something that Go cannot read, which must not be written over. */
	#unreadable = false;
	/** What has been typed and is not yet kept, by line. */
	#typed = new Map(recallTyped().map((edit) => [nameOf(edit.id), edit]));

	constructor(private readonly core: Core) {
		const look = () => this.#turns.take(() => alone(() => this.#catchUp()));
		addEventListener("focus", look);
		void look();
		if (this.#typed.size > 0) this.#passOnTyped();
	}

	/** The worker has gone, and its successor knows nothing. */
	lost(): void {
		this.#loaded = false;
		if (this.#typed.size > 0) this.#passOnTyped();
	}

	/** True if leaving the page would lose some of it. */
	get atRisk(): boolean {
		return this.#typed.size > 0 || (this.state.started && !this.state.kept);
	}

	/** What has been typed for a line, if Go has yet to hear of it. */
	typedFor(id: LineID): string | undefined {
		return this.#typed.get(nameOf(id))?.text;
	}

	/** Calls a method that changes nothing, after all that has been typed. */
	async ask<M extends keyof Methods>(method: M, input: Methods[M]["input"], options?: CallOptions) {
		return (await this.produce(method, input, options)).result;
	}

	async produce<M extends keyof Methods>(method: M, input: Methods[M]["input"], options?: CallOptions) {
		await this.#turns.take(() => this.#load());
		return this.core.produce(method, input, options);
	}

	type(id: LineID, text: string): void {
		this.#typed.set(nameOf(id), { id, text });
		keepTyped([...this.#typed.values()]);
		this.#passOnTyped();
	}

	#passOnTyped(): void {
		this.#change(async () => {
			for (const [name, edit] of [...this.#typed]) {
				const { entry, whole } = await this.core.call("textEdit", edit);
				const edits = [...this.#recent.edits.filter((other) => nameOf(other) !== nameOf(entry)), entry];
				await this.#keep(edits, true);
				if (this.#typed.get(name) === edit) this.#typed.delete(name);
				keepTyped([...this.#typed.values()]);
				this.state.set({ changes: this.state.changes + 1 });
				if (whole || edits.length > mostEdits) await this.#keepWhole();
			}
		}).catch(report);
	}

	/** Calls a method that may change any line. */
	sweep<M extends "textFill" | "textSeen" | "textClear" | "textUndo" | "textImport">(
		method: M,
		input: Methods[M]["input"],
		options?: CallOptions,
	) {
		return this.#change(async () => {
			const result = await this.core.call(method, input, options);
			if (method === "textClear") this.#unreadable = false;
			await this.#keepWhole();
			const { changes, reloads } = this.state;
			this.state.set({ changes: changes + 1, reloads: reloads + Number(method !== "textFill") });
			return result;
		});
	}

	/** After a build, which the translation remembers. */
	keepAll(): Promise<void> {
		return this.#change(() => this.#keepWhole());
	}

	#change<T>(change: () => Promise<T>): Promise<T> {
		return this.#turns.take(() =>
			alone(async () => {
				await this.#catchUp();
				await this.#load();
				return change();
			}),
		);
	}

	/** Takes up what another tab, or an earlier visit, has stored. Work that could not be stored comes first. */
	async #catchUp(): Promise<void> {
		const recent = await recallRecent();
		if (!recent || recent.stamp === this.#stamp || !this.state.kept) return;
		this.#saved = await recallSaved();
		this.#recent = recent;
		this.#stamp = recent.stamp;
		this.#loaded = false;
		this.state.set({ started: recent.started, changes: this.state.changes + 1, reloads: this.state.reloads + 1 });
	}

	async #load(): Promise<void> {
		if (this.#loaded) return;
		const saved = this.#saved && this.core.lendOne("translation", this.#saved);
		const problems = await this.core.call("textLoad", { saved, edits: this.#recent.edits });
		this.#loaded = true;
		if (problems.length === 0) return;
		showFaults(problems);
		this.#unreadable = true;
		this.#saved = undefined;
		this.#recent = nothingKept;
		this.state.set({ kept: false, started: false });
	}

	async #keepWhole(): Promise<void> {
		const { result: started, output } = await this.core.produce("textSave", {});
		this.#saved = output;
		await this.#keep([], started, output);
		if (started) void navigator.storage?.persist?.();
	}

	async #keep(edits: Entry[], started: boolean, saved?: Blob): Promise<void> {
		this.#recent = { stamp: `${Date.now()} ${Math.random()}`, edits, started };
		// After a write has failed, the storage may lack what was saved too.
		const kept = !this.#unreadable && (await keep(this.#recent, this.state.kept ? saved : this.#saved));
		if (kept) this.#stamp = this.#recent.stamp;
		this.state.set({ kept, started });
	}
}
