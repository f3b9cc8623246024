import { effect } from "@preact/signals-core";
import type { ListFile } from "../core/api.gen.ts";
import { forget, recall, recallAll, remember } from "../storage/database.ts";
import { keys } from "../storage/keys.ts";
import type { Hosted, LabelList } from "../storage/label-lists.ts";
import { Core } from "./core.ts";
import { byId } from "./dom.ts";
import { acceptChosen, type PlacedFile } from "./drop.ts";
import { formatCount } from "./format.ts";
import { runJob } from "./job.ts";
import { report, showNote } from "./notices.ts";
import { createState } from "./state.ts";
import { Turns } from "./turns.ts";

const isListKey = (key: string) => key === keys.oldHashList || key.startsWith(`${keys.hashLists}/`);

/** Later releases must still read this shape. */
interface StoredList {
	name: string;
	/** The list as plain text, so that the next visit need not unpack it. */
	text: Blob;
	hosted?: Hosted | undefined;
	/** Set for a game's main list, except where an earlier release stored it. */
	game?: string;
}

interface Known {
	/** The community's lists, one for each game, with the newest last. */
	lists: StoredList[];
	/** The lines that smaller lists have added to them. */
	added: StoredList | undefined;
	/** "ID.TYPE,path" lines, in the order found. */
	finds: string[];
	version: number;
	count: string;
	/** False until storage has been read. */
	read: boolean;
	remembered: boolean;
}

const linesOf = (finds: string[]) => new Blob(finds.map((line) => `${line}\n`));

/** The names of resources: taking lists in any form, remembering them and the finds, and keeping a worker supplied. */
export class Names {
	#state = createState<Known>({
		lists: [],
		added: undefined,
		finds: [],
		version: 0,
		count: "",
		read: false,
		remembered: false,
	});
	#turns = new Turns();
	#recalled?: Promise<void>;
	#loaded?: Promise<void>;
	/** How many of the finds the worker has. */
	#told = 0;
	/** The game of the list that an earlier release stored, once Go has told it. */
	#oldGame?: string;

	constructor(private readonly core: Core) {
		acceptChosen("open-names", async (files) => {
			if ((await this.take(files)).length > 0)
				showNote("That is not a hash list. Choose latest-hashes.7z, hash_list.txt or hash_list.sml.");
		});
		byId("forget-names").onclick = () =>
			this.#forget({ lists: [], added: undefined }, (key) => isListKey(key) || key === keys.addedNames).catch(report);
		effect(() => {
			const { lists, added, count, read, remembered } = this.#state;
			byId("names-status").textContent = count;
			byId("names-status").title = [...lists, added].flatMap((list) => list?.name ?? []).join(", ");
			byId("forget-names").hidden = lists.length === 0 && !added;
			byId("no-names").hidden = !read || lists.length > 0 || !!added;
			byId("names").toggleAttribute("data-remembered", remembered);
		});
	}

	/** Changes whenever the worker's list does, so that answers which show names are asked again. */
	get version(): number {
		return this.#state.version;
	}

	get isRead(): boolean {
		return this.#state.read;
	}

	/** The community's lists. */
	get lists(): StoredList[] {
		return this.#state.lists;
	}

	get finds(): string[] {
		return this.#state.finds;
	}

	/** Reads what the browser remembers, without the cost of giving it to the worker. */
	recall(): Promise<void> {
		this.#recalled ??= Promise.all([
			recallAll<StoredList>(isListKey),
			recall<StoredList>(keys.addedNames),
			recall<string[]>(keys.finds),
		]).then(([lists, added, finds = []]) =>
			this.#state.set({ lists: lists.map(([, list]) => list), added, finds, read: true }),
		);
		return this.#recalled;
	}

	/** Gives the worker the remembered names, unless it has them. */
	supply(): Promise<void> {
		this.#loaded ??= this.#turns.take(() => this.#recallAndLoad()).catch(report);
		return this.#loaded;
	}

	/** The worker has ended, and the names with it. */
	lost(): void {
		this.#loaded = undefined;
	}

	/** Loads the hash lists among some files, and returns the other files. */
	async take(files: PlacedFile[]): Promise<PlacedFile[]> {
		const lists = await runJob("Listing files", async (options) =>
			this.core.call("findLists", await this.core.lendMany(files, options), options),
		);
		for (const list of lists) await this.adopt(list).catch(report);
		return files.filter(({ path }) => !lists.some((list) => list.file.path === path));
	}

	/** Loads and remembers a list that Go has found. Resolves to false if the user has been asked what to do with it. */
	async adopt({ file, packed }: ListFile): Promise<boolean> {
		const bytes = this.core.bytesOf(file);
		const list = await this.#withGame({
			name: file.path,
			text: packed ? await unpack(file.path, bytes) : bytes.slice(),
		});
		await this.supply();
		const old = this.#rivalOf(list);
		const merge = await this.core.call("howToMerge", { size: list.text.size, hasMain: !!old });
		if (merge === "add") await this.#add(list);
		else if (merge === "main") await this.#replace(list);
		else this.#askToReplace(list);
		return merge === "add" || merge === "main";
	}

	/** Loads and remembers a list from the site. It asks before it replaces one that the user brought for that game. */
	async adoptHosted({ name, bytes, hosted }: LabelList): Promise<void> {
		const list = await this.#withGame({ name, hosted, text: await unpack(name, bytes) });
		await this.supply();
		const old = this.#rivalOf(list);
		if (old && !old.hosted) this.#askToReplace(list);
		else await this.#replace(list);
	}

	async #withGame(list: StoredList): Promise<StoredList & { game: string }> {
		return { ...list, game: await this.core.call("gameOfList", this.core.lendOne(list.name, list.text)) };
	}

	/** The main list of the same game. */
	#rivalOf({ game }: StoredList): StoredList | undefined {
		return this.lists.find((list) => (list.game ?? this.#oldGame) === game);
	}

	#askToReplace(list: StoredList): void {
		showNote(
			`Use ${list.name} in place of ${this.#rivalOf(list)?.name}, which this browser remembers?`,
			{ label: "Replace it", run: () => this.#replace(list).catch(report) },
			{ label: "Keep both", run: () => this.#add(list).catch(report) },
		);
	}

	/** Remembers finds. The worker gets them later, through tellFinds. */
	keepFinds(news: string[]): void {
		const joined = (old: string[] = []) => [...new Set([...old, ...news])];
		this.#state.set({ finds: joined(this.finds) });
		void this.#store(keys.finds, joined);
	}

	async tellFinds(): Promise<void> {
		await this.supply();
		await this.#turns.take(async () => {
			const { finds } = this;
			if (finds.length === this.#told) return;
			const { count } = await this.core.call(
				"addNames",
				this.core.lendOne("the finds", linesOf(finds.slice(this.#told))),
			);
			this.#told = finds.length;
			this.#state.set({ count, version: this.version + 1 });
		});
	}

	forgetFinds(): Promise<void> {
		return this.#forget({ finds: [] }, (key) => key === keys.finds);
	}

	async #recallAndLoad(): Promise<void> {
		await this.recall();
		const { lists, added, finds } = this.#state;
		const old = lists.find(({ game }) => !game);
		if (old) this.#oldGame = (await this.#withGame(old)).game;
		// A tab that is closed between storing a list and removing the old one leaves both.
		if (lists.some(({ game }) => old && game === this.#oldGame))
			this.#state.set({ lists: lists.filter(({ game }) => game) });
		if (lists.length > 0 || added || finds.length > 0) await this.#load({});
	}

	/** Gives the worker all the names afresh. The changes are made only if it takes them. */
	async #load(changes: Partial<Known>): Promise<void> {
		const state = this.#state;
		const { lists, added, finds } = { lists: state.lists, added: state.added, finds: state.finds, ...changes };
		const lend = (all: (StoredList | undefined)[]) =>
			all.flatMap((each) => (each?.text.size ? [this.core.lendOne(each.name, each.text)] : []));
		const files = { main: lend(lists), more: lend([added, { name: "the finds", text: linesOf(finds) }]) };
		const isEmpty = files.main.length + files.more.length === 0;
		const count = await runJob("Reading names", (options) => this.core.call("loadNames", files, options)).catch(
			(error: unknown) => {
				state.set({ count: "", version: this.version + 1 });
				throw error;
			},
		);
		this.#told = finds.length;
		state.set({ ...changes, count: isEmpty ? "" : count, version: this.version + 1, remembered: false });
	}

	#replace(list: StoredList): Promise<void> {
		return this.#turns.take(async () => {
			const old = this.#rivalOf(list);
			// The worker lets go of the old list first, so after a failure it must read that again.
			await this.#load({ lists: [...this.lists.filter((each) => each !== old), list] }).catch(
				async (error: unknown) => {
					await this.#load({});
					throw error;
				},
			);
			void this.#store(`${keys.hashLists}/${list.game}`, () => list).then(async (isStored) => {
				if (isStored && list.game === this.#oldGame) await forget((key) => key === keys.oldHashList);
			});
		});
	}

	#add({ name, text }: StoredList): Promise<void> {
		return this.#turns.take(async () => {
			const hadNames = !!this.#state.count;
			const file = this.core.lendOne(name, text);
			const { result, output } = await runJob("Reading names", (options) =>
				this.core.produce("addNames", file, options),
			);
			if (hadNames) showNote(`${name} is added to the names that you had. New lines: ${formatCount(result.lines)}.`);
			if (result.lines === 0) return;
			const longer = (old?: StoredList) => ({ name, text: new Blob([old?.text ?? "", output]) });
			this.#state.set({
				added: longer(this.#state.added),
				count: result.count,
				version: this.version + 1,
				remembered: false,
			});
			void this.#store(keys.addedNames, longer);
		});
	}

	/** Resolves to whether the browser kept it. */
	async #store<T>(key: string, change: (old: T | undefined) => T): Promise<boolean> {
		const isStored = await remember(key, change);
		if (isStored) this.#state.set({ remembered: true });
		else
			showNote("The browser has no room for the names, or forbids storing them. They last until you leave this page.");
		return isStored;
	}

	#forget(changes: Partial<Known>, isUnwanted: (key: string) => boolean): Promise<void> {
		return this.#turns.take(async () => {
			await forget(isUnwanted);
			await this.#load(changes);
		});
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
