import { effect } from "@preact/signals-core";
import type { File as LentFile, Overview } from "../../core/api.gen.ts";
import { forget, recall, remember } from "../../storage/database.ts";
import { keys } from "../../storage/keys.ts";
import type { Core } from "../../ui/core.ts";
import { byId } from "../../ui/dom.ts";
import { report, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";

const key = keys.labelLists;

/** Later releases must still read this shape. */
interface StoredList {
	name: string;
	/** The file as it was dropped. */
	bytes: Blob;
}

/** What the lists need of the session, since another type table changes the game that is shown. */
interface Owner {
	inTurn<T>(change: () => Promise<T>): Promise<T>;
	show(overview: Overview): void;
}

/**
 * The names of strings and properties, and the type table: remembering the lists that were dropped, and keeping a
 * worker supplied.
 */
export class Labels {
	#state = createState<{ lists: StoredList[]; version: number }>({ lists: [], version: 0 });
	#recalled = recall<StoredList[]>(key).then((lists = []) => this.#state.set({ lists }));
	#loaded?: Promise<unknown>;

	constructor(
		private readonly core: Core,
		private readonly owner: Owner,
	) {
		const button = byId("forget-labels");
		button.onclick = () => owner.inTurn(() => this.#use([])).then(() => forget((stored) => stored === key), report);
		effect(() => {
			button.hidden = this.#state.lists.length === 0;
			button.textContent = `Forget ${this.#state.lists.map(({ name }) => name).join(", ")}`;
		});
	}

	/** Changes whenever the worker's names do. */
	get version(): number {
		return this.#state.version;
	}

	/** Gives the worker the remembered lists, unless it has them. */
	supply(): Promise<unknown> {
		this.#loaded ??= this.#recalled.then(() => this.#loadRemembered()).catch(report);
		return this.#loaded;
	}

	/** The worker has ended, and the names with it. */
	lost(): void {
		this.#loaded = undefined;
	}

	/** A list adds to the others, and takes the place only of one of its own name. */
	async adopt(files: LentFile[]): Promise<void> {
		await this.#recalled;
		// A copy outlasts the file being moved.
		const copy = async (file: LentFile) => new Blob([await this.core.bytesOf(file).arrayBuffer()]);
		const added = await Promise.all(files.map(async (file) => ({ name: file.path, bytes: await copy(file) })));
		const longer = (old: StoredList[] = []) => [
			...old.filter(({ name }) => !added.some((list) => list.name === name)),
			...added,
		];
		const count = await this.#use(longer(this.#state.lists));
		const kept = await remember(key, longer);
		showNote(`Packice now has ${count}${kept ? ", which this browser remembers" : ""}.`);
	}

	async #use(lists: StoredList[]): Promise<string> {
		const count = await this.#load(lists);
		this.#loaded = Promise.resolve();
		this.#state.set({ lists, version: this.version + 1 });
		return count;
	}

	async #loadRemembered(): Promise<void> {
		const { lists } = this.#state;
		if (lists.length > 0) await this.#load(lists);
		else byId("no-types").hidden = false;
	}

	async #load(lists: StoredList[]): Promise<string> {
		const files = lists.map(({ name, bytes }) => this.core.lendOne(name, bytes));
		const { summary, hasTypes, overview } = await this.core.call("loadLabels", files);
		byId("no-types").hidden = hasTypes;
		if (overview) this.owner.show(overview);
		return summary;
	}
}
