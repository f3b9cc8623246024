/** Where one call's bytes go: a scratch file, or a Blob. */
export class Output {
	/** Bytes handed over and not yet written. */
	backlog = 0;
	#parts: { offset: number; bytes: Blob }[] = [];
	#stream?: Promise<FileSystemWritableFileStream>;
	#writing = Promise.resolve();
	#failure = "";

	constructor(private readonly saveTo?: FileSystemFileHandle) {}

	write(bytes: Uint8Array<ArrayBuffer>, offset: number): void {
		if (!this.saveTo) {
			this.#parts.push({ offset, bytes: new Blob([bytes]) });
			return;
		}
		this.#stream ??= this.saveTo.createWritable();
		const data = bytes.slice();
		this.backlog += data.length;
		this.#then(async (stream) => {
			await stream.write({ type: "write", position: offset, data });
			this.backlog -= data.length;
		});
	}

	#then(step: (stream: FileSystemWritableFileStream) => Promise<void>): void {
		this.#writing = this.#writing
			.then(async () => {
				if (this.#stream && !this.#failure) await step(await this.#stream);
			})
			.catch((error: unknown) => {
				this.#failure = String(error);
			});
	}

	/** Waits for the writes so far, and gives the reason if one failed. */
	async drain(): Promise<string> {
		await this.#writing;
		return this.#failure;
	}

	/** The browser writes to a temporary file, which takes its name only here. */
	async commit(): Promise<string> {
		this.#then((stream) => stream.close());
		return this.drain();
	}

	async discard(): Promise<void> {
		await this.#writing;
		await this.#stream?.then((stream) => stream.abort()).catch(() => undefined);
	}

	blob(): Blob | undefined {
		if (this.#parts.length === 0) return undefined;
		return new Blob(this.#parts.sort((a, b) => a.offset - b.offset).map((part) => part.bytes));
	}
}
