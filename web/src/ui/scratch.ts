// Files in the browser's private storage, where a large download is put together.

export interface Scratch {
	file: FileSystemFileHandle;
	remove(): Promise<void>;
	/** Nothing tells a page that a download has ended, so this allows for a slow disk. */
	removeLater(): void;
}

const slowestCopy = 5 * 2 ** 20;
const lifetimeOf = (size: number) => 120_000 + (1000 * size) / slowestCopy;

const folder = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("saving", { create: true });

/** Undefined where the browser has no such storage, or too little. */
export async function createScratch(size: number): Promise<Scratch | undefined> {
	try {
		const { quota = 0, usage = 0 } = await navigator.storage.estimate();
		if (size > quota - usage || !FileSystemFileHandle.prototype.createWritable) return undefined;
		const name = crypto.randomUUID();
		const file = await (await folder()).getFileHandle(name, { create: true });
		const remove = async () => (await folder()).removeEntry(name).catch(() => undefined);
		return { file, remove, removeLater: () => void setTimeout(remove, lifetimeOf(size)) };
	} catch {
		return undefined;
	}
}

/** Removes what a page left behind when it was closed. A file that is being written cannot be removed. */
export async function sweepScratch(): Promise<void> {
	try {
		const saving = await folder();
		for await (const entry of saving.values()) {
			const file = entry instanceof FileSystemFileHandle ? await entry.getFile() : undefined;
			if (file && Date.now() > file.lastModified + lifetimeOf(file.size)) await saving.removeEntry(entry.name);
		}
	} catch {
		// The next visit tries again.
	}
}
