// The files that the page has lent.

const files = new Map<number, Blob>();

/** Each read is slow whatever its size, so tiny files are read many at a time while the page is still listing the rest. */
const tiny = 512;
const waiting: number[] = [];
const readAhead = new Map<number, ArrayBuffer>();
let reading = false;

export function lend(lent: [handle: number, file: Blob][]): void {
	for (const [handle, file] of lent) {
		files.set(handle, file);
		if (file.size <= tiny) waiting.push(handle);
	}
	if (!reading) void readWaiting();
}

export function takeBack(handle: number): void {
	files.delete(handle);
}

async function readWaiting(): Promise<void> {
	const atOnce = 64;
	reading = true;
	while (waiting.length > atOnce) {
		const handles = waiting.splice(0, atOnce);
		// One that cannot be read fails again when it is asked for.
		const all = await Promise.allSettled(handles.map((handle) => files.get(handle)?.arrayBuffer()));
		for (const [at, result] of all.entries()) {
			if (result.status === "fulfilled" && result.value && waiting.length > 0)
				readAhead.set(handles[at] ?? -1, result.value);
		}
	}
	reading = false;
}

/** What was read ahead serves only the calls that follow at once, so that a later one sees a file that has changed. */
const keptAfterCall = 500;
let forgetting: ReturnType<typeof setTimeout> | undefined;

export function beginCall(): void {
	waiting.length = 0;
	clearTimeout(forgetting);
}

export function endCall(): void {
	if (readAhead.size > 0) forgetting = setTimeout(() => readAhead.clear(), keptAfterCall);
}

/** It throws if the file is unknown, or has changed. */
export function read(handle: number, offset: number, length: number): Uint8Array {
	const early = readAhead.get(handle);
	if (early) return new Uint8Array(early).subarray(offset, offset + length);
	const file = files.get(handle);
	if (!file) throw new Error("no such file");
	// Making a slice takes as long as reading a small file.
	const wanted = offset === 0 && length >= file.size ? file : file.slice(offset, offset + length);
	return new Uint8Array(new FileReaderSync().readAsArrayBuffer(wanted));
}
