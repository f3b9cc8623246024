import { createStore, del, get, set } from "idb-keyval";
import type { ListFile } from "../core/api.gen.ts";
import { Core } from "./core.ts";
import { byId } from "./dom.ts";
import { acceptChosen, type PlacedFile } from "./drop.ts";
import { runJob } from "./job.ts";
import { report, showNote } from "./notices.ts";

/** Storage format 1. Later releases must still read it. */
interface StoredList {
	name: string;
	/** The list as plain text, so that the next visit need not unpack it. */
	text: Blob;
}

const key = "hash-list-1";
const store = () => createStore("packice", "files");

/** The hash list: taking it in any form, remembering it, and keeping a worker supplied with it. */
export class Names {
	#list?: Promise<StoredList | undefined>;
	#loaded?: Promise<void>;

	constructor(
		private readonly core: Core,
		private readonly onChange: () => void,
	) {
		acceptChosen("open-names", async (files) => {
			if ((await this.take(files)).length > 0)
				showNote("That is not a hash list. Choose latest-hashes.7z, hash_list.txt or hash_list.sml.");
		});
		byId("forget-names").onclick = () => this.#forget().catch(report);
	}

	/** Gives the worker the remembered list, unless it has it. */
	supply(): Promise<void> {
		// Storage can be denied, as in a private window.
		this.#list ??= (async () => get<StoredList>(key, store()))().catch(() => undefined);
		this.#loaded ??= this.#list
			.then((list) => (list ? this.#load(list) : this.#show("", "")))
			.catch((error: unknown) => {
				this.#show("", "");
				// A list that no longer loads can still be forgotten.
				byId("forget-names").hidden = false;
				report(error);
			});
		return this.#loaded;
	}

	/** The worker has ended, and the list with it. */
	lost(): void {
		this.#loaded = undefined;
	}

	/** Loads the hash lists among some files, and returns the other files. */
	async take(files: PlacedFile[]): Promise<PlacedFile[]> {
		const loose = files.filter(({ path }) => !path.includes("/"));
		if (loose.length === 0) return files;
		const lists = await runJob("Listing files", async (options) =>
			this.core.call("findLists", await this.core.lendMany(loose, options.signal), options),
		);
		for (const found of lists) {
			const file = loose.find(({ path }) => path === found.file.path)?.file;
			if (file) await this.#adopt(file, found).catch(report);
		}
		return files.filter(({ path }) => !lists.some((found) => found.file.path === path));
	}

	async #adopt(file: File, { packed }: ListFile): Promise<void> {
		const list = { name: file.name, text: packed ? await unpack(file) : file.slice() };
		await this.#load(list);
		this.#list = Promise.resolve(list);
		this.#loaded = Promise.resolve();
		void (async () => set(key, list, store()))().then(
			() => byId("names").toggleAttribute("data-remembered", true),
			() => showNote("The browser has no room for the hash list, or forbids storing it. It works until you leave."),
		);
	}

	async #load({ name, text }: StoredList): Promise<void> {
		const file = this.core.lendOne(name, text);
		this.#show(await runJob("Reading names", (options) => this.core.call("loadNames", file, options)), name);
		this.onChange();
	}

	async #forget(): Promise<void> {
		this.#list = Promise.resolve(undefined);
		await (async () => del(key, store()))().catch(() => undefined);
		await this.core.call("forgetNames", {});
		this.#show("", "");
		this.onChange();
	}

	#show(count: string, name: string): void {
		byId("names-status").textContent = count;
		byId("names-status").title = name;
		byId("forget-names").hidden = !count;
		byId("no-names").hidden = !!count;
	}
}

/** The decoders are a module of their own, fetched only now and ended at once. */
async function unpack(packed: File): Promise<Blob> {
	const decoder = new Core("lists");
	const file = decoder.lendOne(packed.name, packed);
	try {
		const { output } = await runJob("Unpacking the hash list", (options) =>
			decoder.produce("decodeList", file, options),
		);
		return output;
	} finally {
		decoder.stop();
	}
}
