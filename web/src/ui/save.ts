import { toast } from "./copy.ts";
import { type CallOptions, Cancelled, Failure } from "./core.ts";
import { runJob } from "./job.ts";

/** Hands a file to the browser's downloads, which never overwrite unasked. */
export function download(name: string, bytes: Blob): void {
	const link = Object.assign(document.createElement("a"), { download: name });
	link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

declare global {
	interface Window {
		showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
	}
	interface FileSystemFileHandle {
		remove?(): Promise<void>;
	}
}

/** Up to this size a file is simply downloaded. */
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
 * Saves what a call writes. A large file is streamed to a place that the user
 * picks, where the browser can; it takes its name only when it is whole.
 */
export async function save<T>(
	{ name, size = 0, command }: FileToSave,
	write: (options: CallOptions) => Promise<{ result: T; output: Blob }>,
): Promise<T> {
	if (size > largestBlob && !window.showSaveFilePicker) {
		const fix = `Use Chrome or Edge${command ? `, or run: ${command}` : ", or choose less"}`;
		throw new Failure([{ file: name, cause: "it is over 1 GB, which this browser cannot save from a page", fix }]);
	}
	const saveTo = size > smallFile ? await pickPlace(name, size) : undefined;
	const { result, output } = await runJob(`Saving ${name}`, async (options) => {
		const written = await write({ ...options, saveTo });
		// A cancel can come too late for the worker, and still in time for the download.
		if (!saveTo && options.signal?.aborted) throw new Cancelled();
		return written;
	}).catch(async (error: unknown) => {
		await removeIfEmpty(saveTo).catch(() => undefined);
		throw error;
	});
	if (!saveTo) download(name, output);
	toast(`Saved ${saveTo?.name ?? name}`);
	return result;
}

/** Gives nothing where the file should be downloaded instead. */
async function pickPlace(suggestedName: string, size: number): Promise<FileSystemFileHandle | undefined> {
	try {
		return await window.showSaveFilePicker?.({ suggestedName });
	} catch (error) {
		if (error instanceof DOMException && error.name === "AbortError") throw new Cancelled();
		if (size > largestBlob) throw error;
		return undefined;
	}
}

/** The picker makes an empty file at once, which must not pass for the result. */
async function removeIfEmpty(handle?: FileSystemFileHandle): Promise<void> {
	if ((await handle?.getFile())?.size === 0) await handle?.remove?.();
}
