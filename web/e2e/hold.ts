// Stops a job in mid-flight, so that no test has to race it.
import type { Page } from "@playwright/test";
import type { Methods } from "../src/core/api.gen.ts";
import type { ToWorker } from "../src/core/protocol.ts";
import { expect } from "./site.ts";

interface Hooks {
	packice?: Record<"pause" | "drain", (resume: (failure: string) => void) => void>;
	release?: () => void;
	answered?: () => (string | undefined)[];
}

/** Runs in the worker. Go pauses when 30 ms have passed, so a racing clock makes it pause at its first chance. */
function trap([method, step]: readonly [string, "pause" | "drain"]) {
	const hooks = globalThis as Hooks;
	const edge = hooks.packice;
	if (!edge) throw new Error("the worker has not started");
	const [wait, now, send] = [edge[step], performance.now.bind(performance), postMessage.bind(globalThis)];
	const calls = new Map<number, string>();
	// A quick call is answered before the listener below hears of it.
	const answered = new Set<number>();
	const running = () => [...calls].find(([id]) => !answered.has(id))?.[1];
	hooks.answered = () => [...answered].map((id) => calls.get(id));
	let [armed, skew] = [true, 0];
	performance.now = () => {
		if (armed && step === "pause") skew += 31;
		return now() + skew;
	};
	addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
		if (data.kind === "call") calls.set(data.id, data.method);
		if (data.kind === "cancel" && calls.get(data.id) === method) hooks.release?.();
	});
	Object.assign(globalThis, {
		postMessage(message: { kind: string; id: number }) {
			if (message.kind === "reply") answered.add(message.id);
			send(message);
		},
	});
	// Go waits only for a disk that falls behind, so this one writes nothing until it does.
	let waitedFor = () => {};
	const slowDisk = new Promise<void>((resolve) => {
		waitedFor = resolve;
	});
	const { write } = FileSystemWritableFileStream.prototype;
	FileSystemWritableFileStream.prototype.write = function (data) {
		return slowDisk.then(() => write.call(this, data));
	};
	edge[step] = (resume) => {
		waitedFor();
		wait((failure) => {
			if (!armed || running() !== method) return resume(failure);
			armed = false;
			hooks.release = () => {
				hooks.release = undefined;
				resume(failure);
			};
		});
	};
}

/** Does something that calls a method, and holds the call at its first pause, or when it first waits for the disk. */
export async function hold(
	page: Page,
	method: keyof Methods,
	start: () => Promise<unknown>,
	step: "pause" | "drain" = "pause",
) {
	await expect.poll(() => page.workers().length).toBe(1);
	const worker = page.workers()[0];
	await expect.poll(() => worker?.evaluate(() => "packice" in globalThis)).toBe(true);
	await worker?.evaluate(trap, [method, step] as const);
	await start();
	await expect.poll(() => worker?.evaluate(() => !!(globalThis as Hooks).release), `${method} pauses`).toBe(true);
	return {
		release: () => worker?.evaluate(() => (globalThis as Hooks).release?.()),
		/** The methods that have been answered, in order. */
		answered: async () => (await worker?.evaluate(() => (globalThis as Hooks).answered?.())) ?? [],
		/** Ends the worker, as running out of memory does. */
		kill: () => worker?.evaluate(() => void Promise.reject(new Error("it ran out of memory"))),
		async cancel() {
			await page.locator("#jobs [data-slot=cancel]").first().click();
			await expect(page.locator("#jobs > *")).toHaveCount(0);
		},
	};
}
