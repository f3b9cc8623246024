// Runs one Go module, and passes it the page's calls one at a time.
import "go:wasm_exec";
import { nextTurn } from "../core/next-turn.ts";
import type { CallMessage, FromWorker, ModuleName, ToWorker } from "../core/protocol.ts";
import { beginCall, endCall, lend, read, takeBack } from "./files.ts";
import { attachKernel, kernelImports } from "./kernel.ts";
import { fetchAsset, load } from "./modules.ts";
import { Output } from "./output.ts";

type Call = (method: string, input: string, reply: (json: string) => void) => void;

const queue: CallMessage[] = [];
let core: { call: Call; cancel: () => void } | undefined;
/** displaced is true of a background call that was stopped for another, and is to be made again. */
let current: (CallMessage & { output: Output; displaced?: boolean }) | undefined;
let memory: WebAssembly.Memory;
/** Background calls wait until the whole module has come. Otherwise they would hold up the calls that do not need it. */
let mayRunInBackground = false;

const cancelled = "{}";

const send = (message: FromWorker) => postMessage(message);

// Pointers above 2 GiB arrive negative.
const bytesAt = (pointer: number, length: number) => new Uint8Array(memory.buffer, pointer >>> 0, length >>> 0);

const imports = {
	read(handle: number, pointer: number, length: number, offset: number): number {
		try {
			const bytes = read(handle, offset, length);
			bytesAt(pointer, length).set(bytes);
			return bytes.length;
		} catch {
			return -1;
		}
	},
	write(pointer: number, length: number, offset: number): number {
		current?.output.write(bytesAt(pointer, length), offset);
		return current?.output.backlog ?? 0;
	},
};

/** What wasm/internal/edge calls through syscall/js. */
const edge = {
	simd: false,
	ready(call: Call, cancel: () => void) {
		core = { call, cancel };
		queueMicrotask(runNext);
	},
	progress(label: string, done: number, total: number) {
		if (current) send({ kind: "progress", id: current.id, progress: { label, done, total } });
	},
	pause(resume: (failure: string) => void) {
		void nextTurn().then(() => resume(""));
	},
	fetchAsset(resume: (bytesOrFailure: Uint8Array | string) => void, name: string) {
		void fetchAsset(name)
			.then((response) => response.arrayBuffer())
			.then((bytes) => new Uint8Array(bytes), messageOf)
			.then(resume);
	},
	drain(resume: (failure: string) => void) {
		void current?.output.drain().then(resume);
	},
	commit(resume: (failure: string) => void) {
		void current?.output.commit().then(resume);
	},
};
Object.assign(globalThis, { packice: edge });

async function runNext(): Promise<void> {
	const urgent = queue.findIndex((call) => !call.background);
	const mayRun = core && !current && (urgent >= 0 || mayRunInBackground);
	const [next] = mayRun ? queue.splice(Math.max(0, urgent), 1) : [];
	if (!next) return;
	const output = new Output(next.saveTo);
	current = { ...next, output };
	beginCall();
	const reply = await new Promise<string>((resolve) => core?.call(next.method, next.input, resolve));
	endCall();
	// This does nothing to output that Go has committed.
	await output.discard();
	if (current.displaced && reply === cancelled) queue.unshift(next);
	else send({ kind: "reply", id: next.id, reply, output: output.blob(), memory: memory.buffer.byteLength });
	current = undefined;
	void runNext();
}

function cancel(id: number): void {
	const waiting = queue.findIndex((call) => call.id === id);
	if (waiting >= 0) {
		queue.splice(waiting, 1);
		send({ kind: "reply", id, reply: cancelled, memory: 0 });
	} else if (current?.id === id) {
		current.background = current.displaced = false;
		core?.cancel();
	}
}

const messageOf = (cause: unknown) => (cause instanceof Error ? cause.message : String(cause));

async function run(name: ModuleName, early: boolean): Promise<void> {
	const go = new Go();
	const kernel = fetchAsset("simd.wasm").catch(() => Response.error());
	const { instance, whole } = await load(name, early, { ...go.importObject, packice: imports, simd: kernelImports });
	memory = instance.exports.mem as WebAssembly.Memory;
	edge.simd = await attachKernel(kernel, memory);
	void whole.then(() => {
		mayRunInBackground = true;
		return runNext();
	});
	await go.run(instance);
	throw new Error("it ran out of memory");
}

function die(cause: unknown): void {
	send({ kind: "died", started: core !== undefined, cause: messageOf(cause) });
}

addEventListener("unhandledrejection", (event) => {
	event.preventDefault();
	die(event.reason);
});
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
	switch (data.kind) {
		case "start":
			run(data.module, data.early).catch(die);
			break;
		case "lend":
			lend(data.files);
			break;
		case "take-back":
			takeBack(data.handle);
			break;
		case "cancel":
			cancel(data.id);
			break;
		case "call":
			queue.push(data);
			if (current?.background && !data.background) {
				current.displaced = true;
				core?.cancel();
			}
			void runNext();
	}
});
