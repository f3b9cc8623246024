// The block encoders: one worker for each core, started when a picture is given and ended when they are idle.
import type { Strip } from "../../core/api.gen.ts";
import { Core } from "../../ui/core.ts";

/** They wait this long for the next picture, since a worker that has run for a while is faster than a new one. */
const idleTime = 3000;
/** A worker has its next strip before it finishes one, so that it never waits for the page. */
const stripsAhead = 2;

const workers = Array.from({ length: navigator.hardwareConcurrency || 2 }, () => new Core("encoders"));
let idle: ReturnType<typeof setTimeout> | undefined;

/** Keeps the workers running while some work is done. They load while that work is starting. */
export async function withEncoders<T>(work: () => Promise<T>): Promise<T> {
	clearTimeout(idle);
	for (const worker of workers) worker.start();
	try {
		return await work();
	} finally {
		idle = setTimeout(() => {
			for (const worker of workers) worker.stop();
		}, idleTime);
	}
}

/** Encodes the strips that lie in pixels, and joins their blocks. onProgress gets a share from 0 to 1. */
export async function encode(
	format: string,
	{ result: strips, output: pixels }: { result: Strip[]; output: Blob },
	signal: AbortSignal,
	onProgress: (share: number) => void,
): Promise<Blob> {
	const blocks: Blob[] = [];
	const waiting = strips.entries();
	const ended = new AbortController();
	const options = { signal: AbortSignal.any([signal, ended.signal]) };
	let done = 0;
	async function takeStrips(worker: Core, handle: number): Promise<void> {
		for (const [at, strip] of waiting) {
			blocks[at] = (await worker.produce("encodeStrip", { ...strip, handle, format }, options)).output;
			done += strip.length;
			onProgress(done / pixels.size);
		}
	}
	async function use(worker: Core): Promise<void> {
		const lent = worker.lendOne("pixels", pixels);
		const turns = Array.from({ length: stripsAhead }, () => takeStrips(worker, lent.handle));
		await Promise.all(turns).finally(() => worker.takeBack(lent));
	}
	// If one worker fails, the others stop too.
	await Promise.all(workers.slice(0, strips.length).map(use)).finally(() => ended.abort());
	return new Blob(blocks);
}
