import { toast } from "./copy.ts";
import { type CallOptions, Cancelled } from "./core.ts";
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
}

/** Up to this size a file is simply downloaded. */
const smallFile = 64 * 2 ** 20;

/**
 * Saves what a call writes. A large file is streamed to a place that the user
 * picks, where the browser can; it takes its name only when it is whole.
 */
export async function save<T>(
	name: string,
	expectedSize: number,
	write: (options: CallOptions) => Promise<{ result: T; output: Blob }>,
): Promise<T> {
	const saveTo =
		expectedSize > smallFile
			? await window.showSaveFilePicker?.({ suggestedName: name }).catch(() => Promise.reject(new Cancelled()))
			: undefined;
	const { result, output } = await runJob(`Saving ${name}`, (options) => write({ ...options, saveTo }));
	if (!saveTo) download(name, output);
	toast(`Saved ${saveTo?.name ?? name}`);
	return result;
}
