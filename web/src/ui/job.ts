import { type CallOptions, Cancelled } from "./core.ts";
import { byId, fill, make, slot } from "./dom.ts";

/** Runs long work with a progress bar and a Cancel button. The style sheet delays it, so quick work shows nothing. */
export async function runJob<T>(label: string, work: (options: CallOptions) => Promise<T>): Promise<T> {
	const stop = new AbortController();
	const job = make("job", { label });
	const bar = slot(job, "bar", HTMLProgressElement);
	slot(job, "cancel").onclick = () => stop.abort();
	byId("jobs").append(job);
	try {
		return await work({
			signal: stop.signal,
			onProgress: (progress) => {
				fill(job, { label: progress.label });
				if (progress.total > 0) bar.value = progress.done / progress.total;
			},
		});
	} finally {
		job.remove();
	}
}

/** Hands out signals, each of which aborts the one before: only the latest answer matters. */
export class Latest {
	#stop = new AbortController();

	next(): AbortSignal {
		this.#stop.abort();
		this.#stop = new AbortController();
		return this.#stop.signal;
	}

	/** Runs a job in place of the one before. onStopped hears if it fails or the user cancels it. */
	async job<T>(label: string, work: (options: CallOptions) => Promise<T>, onStopped: () => void): Promise<T> {
		const superseded = this.next();
		try {
			const result = await runJob(label, ({ signal, onProgress }) =>
				work({ onProgress, signal: AbortSignal.any(signal ? [signal, superseded] : [superseded]) }),
			);
			if (superseded.aborted) throw new Cancelled();
			return result;
		} catch (error) {
			if (!superseded.aborted) onStopped();
			throw error;
		}
	}
}
