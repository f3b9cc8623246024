// Passes what is typed in the Text tab on to the project.
import type { LineID, TextEdit } from "../../core/api.gen.ts";
import { randomID } from "../../storage/ids.ts";
import { useWebStorage } from "../../storage/immediate.ts";
import { keys } from "../../storage/keys.ts";
import type { Core } from "../../ui/core.ts";
import { report } from "../../ui/notices.ts";
import type { Projects } from "../project/projects.ts";

export const nameOf = ({ language, key, source }: LineID): string => `${language} ${key} ${source}`;

/** Only the tab's own storage is written at once, so that is where keystrokes wait on their way to Go. */
const recallTyped = (): TextEdit[] =>
	useWebStorage("tab", (storage) => JSON.parse(storage.getItem(keys.typedTranslation) ?? "[]")) ?? [];

/** In milliseconds. */
const longestPause = 2000;

export class Typing {
	/** What has been typed and is not yet kept, by line. */
	#typed = new Map(recallTyped().map((edit) => [nameOf(edit.id), edit]));
	#last?: { line: string; time: number; length: number; burst: string };

	constructor(
		private readonly core: Core,
		private readonly projects: Projects,
	) {
		if (this.#typed.size > 0) projects.continueUnstored().catch(report);
		this.resume();
	}

	/** Passes on what an earlier page or worker did not get to. */
	resume(): void {
		if (this.#typed.size > 0) this.#passOn();
	}

	/** What has been typed for a line, if Go has yet to hear of it. */
	typedFor(id: LineID): string | undefined {
		return this.#typed.get(nameOf(id))?.text;
	}

	/** Keystrokes are undone together until the user pauses, goes to another line, or wipes out what they had. */
	#burstFor(id: LineID, text: string): string {
		const last = this.#last;
		const goesOn =
			last?.line === nameOf(id) && performance.now() - last.time < longestPause && text.length >= last.length - 1;
		const burst = goesOn ? last.burst : randomID();
		this.#last = { line: nameOf(id), time: performance.now(), length: text.length, burst };
		return burst;
	}

	type(id: LineID, text: string): void {
		this.#typed.set(nameOf(id), { id, text, burst: this.#burstFor(id, text) });
		this.#keep();
		this.#passOn();
	}

	#keep(): void {
		const edits = JSON.stringify([...this.#typed.values()]);
		useWebStorage("tab", (storage) => storage.setItem(keys.typedTranslation, edits));
	}

	#passOn(): void {
		// What is typed later waits for its own turn, by which time another project may be open.
		const sent = [...this.#typed];
		const send = async () => {
			for (const [name, edit] of sent) {
				// A keystroke that a later one of its burst has overtaken need not be sent.
				const latest = this.#typed.get(name);
				if (latest === edit || (latest && latest.burst !== edit.burst)) await this.core.call("textEdit", edit);
			}
		};
		const forgetSent = () => {
			for (const [name, edit] of sent) if (this.#typed.get(name) === edit) this.#typed.delete(name);
			this.#keep();
		};
		this.projects.change(send, { reloads: false, onKept: forgetSent }).catch(report);
	}
}
