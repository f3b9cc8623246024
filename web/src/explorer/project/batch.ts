// The files that were given to a project at one time.
//
// A browser cannot read a file once it has changed on disk, nor find it again after a reload. So a project works from
// copies, and says so when it learns that an original has changed.

import type { BatchFiles, File as LentFile } from "../../core/api.gen.ts";
import { randomID } from "../../storage/ids.ts";
import type { CallOptions, Core } from "../../ui/core.ts";
import type { KeptBatch } from "./kept.ts";

export interface GivenFile {
	path: string;
	file: Blob;
	/** The file on disk, if the bytes were made from it and are not the file itself. */
	original?: Blob;
}

/** Copying more would take too long, so a larger batch is read in place, and must be added again after a reload. */
const mostCopied = { files: 2000, bytes: 256 * 2 ** 20 };

const sizeOf = (files: { size: number }[]) => files.reduce((sum, { size }) => sum + size, 0);

export class Batch {
	/** True once the browser's storage has it. */
	stored = false;

	private constructor(
		readonly id: string,
		private readonly files: GivenFile[],
		/** Undefined if it is too large to copy. */
		readonly copy: KeptBatch | undefined,
		/** Empty unless it was given in this visit. */
		private readonly originals: GivenFile[] = [],
	) {}

	static async of(files: GivenFile[], id = randomID()): Promise<Batch> {
		const listed = files.length <= mostCopied.files && files.map(({ path, file }) => ({ path, size: file.size }));
		if (!listed || sizeOf(listed) > mostCopied.bytes) return new Batch(id, files, undefined);
		// Without the stream between them, a browser would only pass on its references to the files on disk.
		const stream = new Blob(files.map(({ file }) => file)).stream().pipeThrough(new TransformStream());
		// If one cannot be read, Go says which.
		const bytes = await new Response(stream).blob().catch(() => undefined);
		if (!bytes) return new Batch(id, files, undefined);
		const copy = { bytes, files: listed };
		return new Batch(id, filesOf(copy), copy, files);
	}

	/** For files that Packice has made, and has written one after another. */
	static ofJoined(joined: KeptBatch, id: string): Batch {
		const files = filesOf(joined);
		return new Batch(id, files, joined, files);
	}

	static fromStorage(id: string, kept: KeptBatch): Batch {
		return Object.assign(new Batch(id, filesOf(kept), kept), { stored: true });
	}

	/** The same copies, for files that were not given from their places on disk. */
	asFromEarlier(): Batch {
		return new Batch(this.id, this.files, this.copy);
	}

	/** True if it was copied on an earlier visit, so that nothing can tell whether its originals have changed. */
	get isFromEarlier(): boolean {
		return !!this.copy && this.originals.length === 0;
	}

	/** lent is the same files as Go already has them, which serves where there is no copy. */
	async lend(core: Core, options: CallOptions = {}, lent?: LentFile[]): Promise<BatchFiles> {
		return { id: this.id, files: (!this.copy && lent) || (await core.lendMany(this.files, options)) };
	}

	/** The paths of the originals that have changed. One that was moved or deleted has not: its copy is still right. */
	async changedOnDisk(): Promise<string[]> {
		const changed: string[] = [];
		const look = ({ path, file, original = file }: GivenFile) =>
			original
				.slice(0, 1)
				.arrayBuffer()
				.catch((error: DOMException) => error.name === "NotReadableError" && changed.push(path));
		await Promise.all(this.originals.map(look));
		return changed.sort();
	}
}

function filesOf({ bytes, files }: KeptBatch): GivenFile[] {
	let end = 0;
	return files.map(({ path, size }) => {
		end += size;
		return { path, file: bytes.slice(end - size, end) };
	});
}
