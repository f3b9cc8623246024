import type { Error as Fault, File as LentFile, Methods, Progress, Reply } from "../core/api.gen.ts";
import { nextTurn } from "../core/next-turn.ts";
import type { FromWorker, ModuleName, ToWorker } from "../core/protocol.ts";

/** A call that failed, with the file, cause and fix of each problem. */
export class Failure extends Error {
	constructor(readonly faults: Fault[]) {
		super(faults.map((fault) => fault.cause).join("; "));
	}
}

/** A call that was cancelled, or lost with its worker. There is nothing to tell the user. */
export class Cancelled extends Error {}

/** Set in a browser that cannot run the core at all. */
export const noWebAssembly: Fault | undefined =
	typeof WebAssembly === "undefined"
		? {
				file: "",
				cause: "this browser has WebAssembly switched off",
				fix: "Allow it for this site, or use another browser.",
			}
		: undefined;

export interface CallOptions {
	signal?: AbortSignal;
	onProgress?: (progress: Progress) => void;
	onOutput?: (output: Blob) => void;
	saveTo?: FileSystemFileHandle;
	background?: boolean;
}

interface Pending extends CallOptions {
	resolve: (result: unknown) => void;
	reject: (error: Error) => void;
}

/** A Go module in a worker. Calls made while it loads wait their turn. */
export class Core {
	/** Called after a running worker has died. The next call starts another. */
	onDeath?: (fault: Fault) => void;
	#worker?: Worker;
	#pending = new Map<number, Pending>();
	#files = new Map<number, Blob>();
	#nextID = 0;

	/** With early, a module that comes in two parts starts as soon as it has the first. */
	constructor(
		private readonly module: ModuleName,
		private readonly early = false,
	) {}

	/** Starts the download, so that the first call need not wait for it. */
	start(): Worker {
		if (this.#worker) return this.#worker;
		const worker = new Worker(new URL(ASSETS["worker.js"] ?? "", import.meta.url), { type: "module" });
		worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
		worker.onerror = (event) => this.#died(event.message !== undefined, event.message ?? "it could not be fetched");
		this.#worker = worker;
		this.#send({ kind: "start", module: this.module, early: this.early });
		this.#send({ kind: "lend", files: [...this.#files] });
		return worker;
	}

	/** Lets Go read files. Only their names, sizes and times are in the result. */
	lend(files: { path: string; file: Blob }[]): LentFile[] {
		const lent = files.map(({ path, file }) => {
			const modified = file instanceof File ? file.lastModified : Date.now();
			return { file, info: { handle: this.#nextID++, path, size: file.size, modified } };
		});
		const handles = lent.map(({ file, info }): [number, Blob] => [info.handle, file]);
		this.#send({ kind: "lend", files: handles });
		for (const [handle, file] of handles) this.#files.set(handle, file);
		return lent.map(({ info }) => info);
	}

	lendOne(name: string, file: Blob): LentFile {
		return this.lend([{ path: name, file }])[0] as LentFile;
	}

	/** Lets go of a file that Go will not read again. */
	takeBack({ handle }: LentFile): void {
		if (this.#files.delete(handle) && this.#worker) this.#send({ kind: "take-back", handle });
	}

	/** The bytes behind a file that Go has named. */
	bytesOf({ handle }: LentFile): Blob {
		const bytes = this.#files.get(handle);
		if (!bytes) throw new Cancelled();
		return bytes;
	}

	/** Like lend, for a folder. Asking a file's size waits on the disk, so the page gets a turn between batches. */
	async lendMany(files: { path: string; file: Blob }[], { signal, onProgress }: CallOptions = {}): Promise<LentFile[]> {
		const lent: LentFile[] = [];
		while (lent.length < files.length) {
			let end = lent.length;
			for (const start = performance.now(); end < files.length && performance.now() - start < 20; end++)
				files[end]?.file.size;
			for (const file of this.lend(files.slice(lent.length, end))) lent.push(file);
			if (end === files.length) break;
			onProgress?.({ label: "Listing files", done: end, total: files.length });
			await nextTurn();
			if (signal?.aborted) throw new Cancelled();
		}
		return lent;
	}

	call<M extends keyof Methods>(method: M, input: Methods[M]["input"], options: CallOptions = {}) {
		return new Promise<Methods[M]["output"]>((resolve, reject) => {
			if (options.signal?.aborted) throw new Cancelled();
			const id = this.#nextID++;
			this.#pending.set(id, { ...options, resolve: (result) => resolve(result as Methods[M]["output"]), reject });
			const { saveTo, background } = options;
			this.#send({ kind: "call", id, method, input: JSON.stringify(input), saveTo, background });
			options.signal?.addEventListener("abort", () => this.#pending.has(id) && this.#send({ kind: "cancel", id }));
		});
	}

	/** Calls a method that writes bytes. They are empty if they went to options.saveTo. */
	async produce<M extends keyof Methods>(method: M, input: Methods[M]["input"], options: CallOptions = {}) {
		let output = new Blob();
		const onOutput = (bytes: Blob) => {
			output = bytes;
		};
		const result = await this.call(method, input, { ...options, onOutput });
		return { result, output };
	}

	/** Ends the worker, which is the only way that WebAssembly gives memory back. */
	stop(): void {
		this.#end(new Cancelled());
		this.#files.clear();
	}

	#end(error: Error): void {
		this.#worker?.terminate();
		this.#worker = undefined;
		for (const pending of this.#pending.values()) pending.reject(error);
		this.#pending.clear();
	}

	#send(message: ToWorker): void {
		this.start().postMessage(message);
	}

	#receive(message: FromWorker): void {
		if (message.kind === "died") {
			this.#died(message.started, message.cause);
			return;
		}
		const pending = this.#pending.get(message.id);
		if (message.kind === "progress") {
			pending?.onProgress?.(message.progress);
			return;
		}
		this.#pending.delete(message.id);
		const reply: Reply = JSON.parse(message.reply);
		if (reply.result === undefined) {
			pending?.reject(reply.errors ? new Failure(reply.errors) : new Cancelled());
			return;
		}
		if (message.output) pending?.onOutput?.(message.output);
		pending?.resolve(reply.result);
	}

	#died(started: boolean, cause: string): void {
		const fix = "Your files are untouched. Check the connection and try again.";
		const fault = { file: "", cause: `Packice's worker ${started ? "stopped" : "did not start"} (${cause})`, fix };
		const recovering = started && this.onDeath;
		this.#end(recovering ? new Cancelled() : new Failure([noWebAssembly ?? fault]));
		if (recovering) this.onDeath?.(fault);
	}
}
