import { computed, effect, signal, untracked } from "@preact/signals-core";
import type { CallOptions } from "./core.ts";
import { type JobOptions, runJob } from "./job.ts";
import { report } from "./notices.ts";
import { createState } from "./state.ts";

interface Asking<Question, Value> {
	/** Reads the state. While it gives undefined there is nothing to ask. */
	question(): Question | undefined;
	ask(question: Question, options: CallOptions): Promise<Value>;
	/** While this is false the question waits, as for a tab that is out of view. */
	wanted?(): boolean;
	/** While this gives a question, the answer is shown and that is asked to improve it. A cancel then leaves it as it is. */
	improve?(question: Question, value: Value): Question | undefined;
	/** Shows progress and a Cancel button under this label. Without one they appear once Go reports progress. */
	label?: string | ((question: Question) => string);
}

type Status = "none" | "waiting" | "improving" | "ready" | "stopped";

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

	get improving(): boolean {
		return this.#state.status === "improving";
	}

	/** The last question failed, or the user cancelled it. */
	get stopped(): boolean {
		return this.#state.status === "stopped";
	}

	/** The answer to the state as it now is, or undefined. An action waits for this before it acts on an answer. */
	async settled(): Promise<Value | undefined> {
		while (this.waiting || this.improving) await this.#request?.done;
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

	async #ask<Question>({ ask, improve, label = "" }: Asking<Question, Value>, first: Question, outdated: AbortSignal) {
		const work = async ({ signal, onProgress }: JobOptions) => {
			const options = { onProgress, signal: AbortSignal.any([signal, outdated]) };
			for (let question: Question | undefined = first; question !== undefined; ) {
				const value = await ask(question, options);
				if (outdated.aborted) return;
				question = improve?.(first, value);
				this.#state.set({ value, status: question === undefined ? "ready" : "improving" });
			}
		};
		try {
			await runJob(typeof label === "string" ? label : label(first), work);
		} catch (error) {
			if (outdated.aborted) return;
			this.#state.set({ status: this.improving ? "ready" : "stopped" });
			report(error);
		}
	}
}
