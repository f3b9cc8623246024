import type { FromWorker, ToWorker } from "../src/core/protocol.ts";

/** What is seen from inside the page, so that no figure includes Playwright's round trips. */
export interface Probe {
	/** Resolves once the wasm has loaded, to the size of its memory after all the calls made so far. */
	memory: () => Promise<number>;
	/** Resolves, once the page is at rest, to when the worker's last answer was drawn. */
	settled: () => Promise<number>;
	/** The time of the latest click, keystroke or choice of files. */
	actedAt: number;
	chosenAt?: number;
	firstRowAt?: number;
	/** The longest task since files were chosen. Browsers report none under 50 ms. */
	longestTask: number;
}

declare global {
	var probe: Probe;
}

/** Runs in the page before its own scripts, and so can use nothing else in this module. */
export function installProbe(rowSelector: string): void {
	let worker: Worker;
	const calls = new Map<number, [method: string, sentAt: number]>();
	let drawnAt = 0;
	globalThis.Worker = class extends Worker {
		constructor(...args: ConstructorParameters<typeof Worker>) {
			super(...args);
			worker = this;
			this.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
				if (data.kind !== "reply") return;
				const [method, sentAt = 0] = calls.get(data.id) ?? [];
				console.debug(
					`${method}: from ${(sentAt - probe.actedAt).toFixed()} to ${(performance.now() - probe.actedAt).toFixed()} ms`,
				);
				requestAnimationFrame(() =>
					setTimeout(() => {
						drawnAt = performance.now();
						calls.delete(data.id);
					}),
				);
			});
		}

		override postMessage(message: ToWorker): void {
			if (message.kind === "call") calls.set(message.id, [message.method, performance.now()]);
			super.postMessage(message);
		}
	};

	async function settled(): Promise<number> {
		const rest = 400;
		do await new Promise((resume) => setTimeout(resume, rest));
		while (calls.size > 0 || performance.now() - drawnAt < rest || document.querySelector("#jobs > *"));
		return drawnAt;
	}

	// Any reply carries the memory's size, even a refusal. The page ignores one to an ID that is not its own.
	// As a background call, it waits for both parts of the module.
	const ping: ToWorker = { kind: "call", id: -1, method: "", input: "{}", background: true };
	const memory = () =>
		new Promise<number>((resolve, reject) => {
			worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
				if (data.kind === "died") reject(new Error(data.cause));
				if (data.kind === "reply" && data.id === ping.id) resolve(data.memory);
			});
			worker.postMessage(ping);
		});
	globalThis.probe = { memory, settled, actedAt: 0, longestTask: 0 };

	for (const type of ["click", "input"]) addEventListener(type, () => (probe.actedAt = performance.now()), true);

	addEventListener("change", () => (probe.chosenAt = performance.now()), { capture: true, once: true });

	new MutationObserver((_, observer) => {
		if (!document.querySelector(rowSelector)) return;
		probe.firstRowAt = performance.now();
		observer.disconnect();
	}).observe(document, { childList: true, subtree: true });

	new PerformanceObserver((tasks) => {
		for (const { startTime, duration } of tasks.getEntries()) {
			// The task that delivers the files begins with Playwright's work, which is not the page's.
			const sinceChosen = startTime + duration - (probe.chosenAt ?? Infinity);
			probe.longestTask = Math.max(probe.longestTask, Math.min(duration, sinceChosen));
		}
	}).observe({ type: "longtask" });
}
