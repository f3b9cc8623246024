import { computed, effect, signal, untracked } from "@preact/signals-core";
import type { CallOptions } from "./core.ts";
import { runJob } from "./job.ts";
import { report } from "./notices.ts";
import { createState } from "./state.ts";

interface Asking<Question, Value> {
	/** Reads the state. While it gives undefined there is nothing to ask. */
	question(): Question | undefined;
	ask(question: Question, options: CallOptions): Promise<Value>;
	/** While this is false the question waits, as for a tab that is out of view. */
	wanted?(): boolean;
	/** Shows progress and a Cancel button under this label. */
	label?: string;
}

type Status = "none" | "waiting" | "ready" | "stopped";

/**
 * Go's answer to a question that follows from the state. It is asked again whenever the
 * question changes, and a reply to an earlier question is dropped.
 */
export class Answer<Value> {
	#state = createState<{ value: Value | undefined; status: Status }>({ value: undefined, status: "none" });
	#attempt = signal(0);
	#request?: { stop: AbortController; done: Promise<void> };

	static to<Question, Value>(asking: Asking<Question, Value>): Answer<Value> {
		const answer = new Answer<Value>();
		answer.#follow(asking);
		return answer;
	}

	/** The latest answer, which stays in view while the next is on its way or has failed. */
	get value(): Value | undefined {
		return this.#state.value;
	}

	get waiting(): boolean {
		return this.#state.status === "waiting";
	}

	/** The last question failed, or the user cancelled it. */
	get stopped(): boolean {
		return this.#state.status === "stopped";
	}

	/** The answer to the state as it now is, or undefined. An action waits for this before it acts on an answer. */
	async settled(): Promise<Value | undefined> {
		while (this.waiting) await this.#request?.done;
		return this.stopped ? undefined : this.value;
	}

	retry(): void {
		this.#attempt.value++;
	}

	#follow<Question>(asking: Asking<Question, Value>): void {
		const current = computed(() => ({ question: asking.question(), attempt: this.#attempt.value }));
		let asked: unknown;
		effect(() => {
			const { question } = current.value;
			const wanted = asking.wanted?.() ?? true;
			if (current.value === asked) return;
			this.#request?.stop.abort();
			if (question === undefined || !wanted) {
				this.#state.set({ value: undefined, status: "none" });
				return;
			}
			asked = current.value;
			this.#state.set({ status: "waiting" });
			const stop = new AbortController();
			this.#request = { stop, done: untracked(() => this.#ask(asking, question, stop.signal)) };
		});
	}

	async #ask<Question>({ ask, label }: Asking<Question, Value>, question: Question, outdated: AbortSignal) {
		const work = ({ signal, onProgress }: CallOptions) =>
			ask(question, { onProgress, signal: signal ? AbortSignal.any([signal, outdated]) : outdated });
		try {
			const value = await (label ? runJob(label, work) : work({}));
			if (!outdated.aborted) this.#state.set({ value, status: "ready" });
		} catch (error) {
			if (outdated.aborted) return;
			this.#state.set({ status: "stopped" });
			report(error);
		}
	}
}
