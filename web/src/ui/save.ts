import { toast } from "./copy.ts";
import { type CallOptions, Cancelled, Failure } from "./core.ts";
import { runJob } from "./job.ts";
import { createScratch } from "./scratch.ts";

/** Hands a file to the browser's downloads, which never overwrite unasked. */
export function download(name: string, bytes: Blob): void {
	const link = Object.assign(document.createElement("a"), { download: name });
	link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Up to this size a file is put together in memory. */
const smallFile = 64 * 2 ** 20;
const largestBlob = 2 ** 30;

interface FileToSave {
	name: string;
	/** Roughly how large it will be. */
	size?: number;
	/** What to run instead, where it is too large. */
	command?: string;
}

/**
 * Saves what a call writes, always as a download. A save dialog would empty the chosen
 * file at once, though that may be the only copy, or the very package that is being read.
 */
export async function save<T>(
	{ name, size = 0, command }: FileToSave,
	write: (options: CallOptions) => Promise<{ result: T; output: Blob }>,
): Promise<T> {
	const scratch = size > smallFile ? await createScratch(size) : undefined;
	if (!scratch && size > largestBlob) {
		const fix = command ? `Free some disk space, or run: ${command}` : "Free some disk space, or choose less.";
		throw new Failure([{ file: name, cause: "it is over 1 GB, and this browser has no room to put it together", fix }]);
	}
	try {
		const { result, output } = await runJob(`Saving ${name}`, async (options) => {
			const written = await write({ ...options, saveTo: scratch?.file });
			// A cancel can come too late for the worker, and still in time for the download.
			if (options.signal?.aborted) throw new Cancelled();
			return written;
		});
		download(name, scratch ? await scratch.file.getFile() : output);
		scratch?.removeLater();
		toast(`Saved ${name}`);
		return result;
	} catch (error) {
		await scratch?.remove();
		throw error;
	}
}
