// The files that the page has lent.

const files = new Map<number, Blob>();

/** Each read is slow whatever its size, so tiny files are read many at a time while the page is still listing the rest. */
const tiny = 512;
const waiting: number[] = [];
const readAhead = new Map<number, Uint8Array>();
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
		const batch = waiting.splice(0, atOnce).map((handle) => ({ handle, file: files.get(handle) ?? new Blob() }));
		// If one cannot be read, each is read by itself when it is asked for.
		const joined = await new Blob(batch.map(({ file }) => file)).arrayBuffer().catch(() => undefined);
		if (!joined || waiting.length === 0) continue;
		let start = 0;
		for (const { handle, file } of batch) {
			readAhead.set(handle, new Uint8Array(joined, start, file.size));
			start += file.size;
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
	if (early) return early.subarray(offset, offset + length);
	const file = files.get(handle);
	if (!file) throw new Error("no such file");
	const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
	// Making a slice takes longer than reading the rest of a small file.
	const small = 32 * 1024;
	if (file.size - length <= small) return bytesOf(file).subarray(offset, offset + length);
	return bytesOf(file.slice(offset, offset + length));
}
