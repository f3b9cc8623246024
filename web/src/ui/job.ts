import type { CallOptions } from "./core.ts";
import { byId, fill, make, slot } from "./dom.ts";
import { report } from "./notices.ts";

export type JobOptions = Required<Pick<CallOptions, "signal" | "onProgress">>;

/**
 * Runs long work with a progress bar and a Cancel button. The style sheet delays it, so quick work shows nothing.
 * Work with no label is expected to be quick, and is shown only if Go reports progress on it.
 */
export async function runJob<T>(label: string, work: (options: JobOptions) => Promise<T>): Promise<T> {
	const stop = new AbortController();
	const job = make("job", { label });
	const bar = slot(job, "bar", HTMLProgressElement);
	slot(job, "cancel").onclick = () => stop.abort();
	const show = () => job.isConnected || byId("jobs").append(job);
	if (label) show();
	try {
		return await work({
			signal: stop.signal,
			onProgress: (progress) => {
				show();
				fill(job, { label: progress.label });
				if (progress.total > 0) bar.value = progress.done / progress.total;
			},
		});
	} finally {
		if (job.contains(document.activeElement)) byId("main").focus({ preventScroll: true });
		job.remove();
	}
}

/** Makes a button start some work, but not again while that runs, so that a double click does not give two files. */
export function runOnClick(button: HTMLElement, work: () => Promise<unknown>): void {
	let isRunning = false;
	button.onclick = async ({ detail }) => {
		if (isRunning || detail > 1) return;
		isRunning = true;
		await work().catch(report);
		isRunning = false;
	};
}
