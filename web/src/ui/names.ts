import { effect } from "@preact/signals-core";
import { createStore, del, get, set } from "idb-keyval";
import type { ListFile } from "../core/api.gen.ts";
import { Core } from "./core.ts";
import { byId } from "./dom.ts";
import { acceptChosen, type PlacedFile } from "./drop.ts";
import { runJob } from "./job.ts";
import { report, showNote } from "./notices.ts";
import { createState } from "./state.ts";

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
	#state = createState({ version: 0, count: "", name: "", known: false, broken: false, remembered: false });
	#list?: Promise<StoredList | undefined>;
	#loaded?: Promise<void>;

	constructor(private readonly core: Core) {
		acceptChosen("open-names", async (files) => {
			if ((await this.take(files)).length > 0)
				showNote("That is not a hash list. Choose latest-hashes.7z, hash_list.txt or hash_list.sml.");
		});
		byId("forget-names").onclick = () => this.#forget().catch(report);
		effect(() => {
			const { count, name, known, broken, remembered } = this.#state;
			byId("names-status").textContent = count;
			byId("names-status").title = name;
			// A list that no longer loads can still be forgotten.
			byId("forget-names").hidden = !count && !broken;
			byId("no-names").hidden = !!count || !known;
			byId("names").toggleAttribute("data-remembered", remembered);
		});
	}

	/** Changes whenever the worker's list does, so that answers which show names are asked again. */
	get version(): number {
		return this.#state.version;
	}

	/** Gives the worker the remembered list, unless it has it. */
	supply(): Promise<void> {
		// Storage can be denied, as in a private window.
		this.#list ??= (async () => get<StoredList>(key, store()))().catch(() => undefined);
		this.#loaded ??= this.#list
			.then((list) => (list ? this.#load(list) : this.#state.set({ known: true })))
			.catch((error: unknown) => {
				this.#state.set({ count: "", name: "", known: true, broken: true });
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
		const lists = await runJob("Listing files", async (options) =>
			this.core.call("findLists", await this.core.lendMany(files, options.signal), options),
		);
		for (const list of lists) await this.adopt(list).catch(report);
		return files.filter(({ path }) => !lists.some((list) => list.file.path === path));
	}

	/** Loads and remembers a list that Go has found. */
	async adopt({ file, packed }: ListFile): Promise<void> {
		const bytes = this.core.bytesOf(file);
		const list = { name: file.path, text: packed ? await unpack(file.path, bytes) : bytes.slice() };
		await this.#load(list);
		this.#list = Promise.resolve(list);
		this.#loaded = Promise.resolve();
		void (async () => set(key, list, store()))().then(
			() => this.#state.set({ remembered: true }),
			() => showNote("The browser has no room for the hash list, or forbids storing it. It works until you leave."),
		);
	}

	async #load({ name, text }: StoredList): Promise<void> {
		const file = this.core.lendOne(name, text);
		this.#changed(await runJob("Reading names", (options) => this.core.call("loadNames", file, options)), name);
	}

	async #forget(): Promise<void> {
		this.#list = Promise.resolve(undefined);
		// Both start at once, so that neither comes after a list that is dropped next.
		const unstored = (async () => del(key, store()))().catch(() => undefined);
		await this.core.call("forgetNames", {});
		const { version } = this;
		await unstored;
		if (version === this.version) this.#changed("", "");
	}

	#changed(count: string, name: string): void {
		this.#state.set({ version: this.version + 1, count, name, known: true, broken: false, remembered: false });
	}
}

/** The decoders are a module of their own, fetched only now and ended at once. */
async function unpack(name: string, packed: Blob): Promise<Blob> {
	const decoder = new Core("lists");
	const file = decoder.lendOne(name, packed);
	try {
		const { output } = await runJob("Unpacking the hash list", (options) =>
			decoder.produce("decodeList", file, options),
		);
		return output;
	} finally {
		decoder.stop();
	}
}
