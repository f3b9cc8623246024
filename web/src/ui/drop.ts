import { nextTurn } from "../core/next-turn.ts";
import { byId } from "./dom.ts";
import { runJob } from "./job.ts";
import { report, showFaults } from "./notices.ts";

export interface PlacedFile {
	/** Slash-separated, from the folder that was dropped or chosen. */
	path: string;
	file: File;
}

/** A folder with nothing in it matters, since a mod's manifest may name it. Go knows it by the slash at its end. */
export const emptyFolder = (path: string): PlacedFile => ({ path: `${path}/`, file: new File([], "") });

declare global {
	interface DataTransferItem {
		getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
	}
}

/** Handles can be stored, to open the same files on a later visit. Only Chromium gives them, and not for every folder. */
type Receiver = (files: PlacedFile[], handles?: Promise<FileSystemHandle[]>) => Promise<unknown>;

async function handlesOf(items: DataTransferItem[]): Promise<FileSystemHandle[]> {
	const handles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.().catch(() => null)));
	return handles.flatMap((handle) => handle ?? []);
}

async function walk(entry: FileSystemEntry, found: PlacedFile[], signal?: AbortSignal): Promise<void> {
	const path = entry.fullPath.slice(1);
	try {
		if (entry.isFile) {
			const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
			found.push({ path, file });
			return;
		}
		// A folder comes a hundred entries at a time.
		const reader = (entry as FileSystemDirectoryEntry).createReader();
		for (let first = true; !signal?.aborted; first = false) {
			const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
			if (batch.length === 0 && first) found.push(emptyFolder(path));
			if (batch.length === 0) return;
			await Promise.all(batch.map((child) => walk(child, found, signal)));
		}
	} catch {
		showFaults([{ file: path, cause: "the browser could not read it", fix: "Copy it elsewhere and drop the copy." }]);
	}
}

interface Taker {
	/** Names are hidden until the drop, so a drag goes by the type. Many systems know none for a TGA, DDS or .wem. */
	types: RegExp;
	wants(file: File): boolean;
	take(file: File): void;
}

const takers = new WeakMap<Element, Taker>();

/** Gives an element each picture that is dropped on it by itself. The window still gets any other drop. */
export function takePictureDrops(element: HTMLElement, take: (file: File) => void): void {
	const wants = ({ type, name }: File) => type.startsWith("image/") || /\.(tga|dds)$/i.test(name);
	takers.set(element, { types: /^(image\/|$)/, wants, take });
}

/** The same for a sound. It gets those that are no .wem too, so that the user learns why they cannot be used. */
export function takeSoundDrops(element: HTMLElement, take: (file: File) => void): void {
	const wants = ({ type, name }: File) => type.startsWith("audio/") || /\.wem$/i.test(name);
	takers.set(element, { types: /^(audio\/|$)/, wants, take });
}

/** The cover lies over the page during a drag, so the event's target does not say what is under the pointer. */
function takerAt({ clientX, clientY, dataTransfer }: DragEvent): Element | undefined {
	const [only, second] = dataTransfer?.items ?? [];
	if (!only || second) return undefined;
	return document.elementsFromPoint(clientX, clientY).find((element) => takers.get(element)?.types.test(only.type));
}

/** Makes the whole window a drop target. */
export function acceptDrops(receive: Receiver, { emptyFolders = false } = {}): void {
	const cover = byId("drop-cover");
	const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
	let marked: Element | undefined;
	const mark = (taker?: Element) => {
		if (taker === marked) return;
		marked?.removeAttribute("data-dropping");
		marked = taker;
		marked?.setAttribute("data-dropping", "");
	};
	// A drop that comes as the pointer enters an element is lost, unless the entering was accepted too.
	for (const type of ["dragenter", "dragover"] as const) {
		addEventListener(type, (event) => {
			if (!carriesFiles(event)) return;
			event.preventDefault();
			mark(takerAt(event));
			cover.hidden = !!marked;
		});
	}
	cover.addEventListener("dragleave", () => {
		cover.hidden = true;
	});
	addEventListener("dragleave", () => mark());
	addEventListener("drop", (event) => {
		cover.hidden = true;
		mark();
		if (!carriesFiles(event)) return;
		event.preventDefault();
		const under = takerAt(event);
		const taker = under && takers.get(under);
		const file = event.dataTransfer?.files[0];
		if (file && taker?.wants(file)) return taker.take(file);
		// The items are gone after the first await.
		const dropped = [...(event.dataTransfer?.items ?? [])];
		const items = dropped.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
		const handles = handlesOf(dropped);
		runJob("Listing files", async ({ signal }) => {
			const found: PlacedFile[] = [];
			for (const item of items) {
				if (item instanceof File) found.push({ path: item.name, file: item });
				else if (item) await walk(item, found, signal);
			}
			return signal?.aborted ? undefined : found.filter(({ path }) => emptyFolders || !path.endsWith("/"));
		})
			.then((found) => found && receive(found, handles))
			.catch(report);
	});
}

/** Passes on what is chosen in a file input, which every button marked data-opens="id" opens. */
export function acceptChosen(id: string, receive: Receiver): void {
	const input = byId(id, HTMLInputElement);
	for (const button of document.querySelectorAll(`[data-opens="${id}"]`)) {
		button.addEventListener("click", () => input.click());
	}
	const take = async () => {
		const chosen = [...(input.files ?? [])];
		input.value = "";
		const files: PlacedFile[] = [];
		for (const file of chosen) {
			if (files.push({ path: file.webkitRelativePath || file.name, file }) % 5000 === 0) await nextTurn();
		}
		if (files.length > 0) await receive(files).catch(report);
	};
	input.addEventListener("change", take);
	void take();
}
