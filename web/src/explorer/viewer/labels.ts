import { effect } from "@preact/signals-core";
import type { File as LentFile, Overview } from "../../core/api.gen.ts";
import {
	forgetLabelLists,
	type LabelList,
	labelListOf,
	recallLabelLists,
	rememberLabelLists,
	withLabelLists,
} from "../../storage/label-lists.ts";
import type { Core } from "../../ui/core.ts";
import { byId } from "../../ui/dom.ts";
import { report, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";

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
	#state = createState<{ lists: LabelList[]; version: number; read: boolean }>({ lists: [], version: 0, read: false });
	#recalled = recallLabelLists().then((lists) => this.#state.set({ lists, read: true }));
	#loaded?: Promise<unknown>;

	constructor(
		private readonly core: Core,
		private readonly owner: Owner,
	) {
		const button = byId("forget-labels");
		button.onclick = () => owner.inTurn(() => this.#use([])).then(forgetLabelLists, report);
		effect(() => {
			button.hidden = this.#state.lists.length === 0;
			const files = this.#state.lists.map(({ name }) => name).join(", ");
			button.title = `The names of strings and properties, and the type table, from ${files}`;
		});
	}

	/** Changes whenever the worker's names do. */
	get version(): number {
		return this.#state.version;
	}

	get lists(): LabelList[] | undefined {
		return this.#state.read ? this.#state.lists : undefined;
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

	async adoptFiles(files: LentFile[]): Promise<void> {
		await this.adopt(await Promise.all(files.map((file) => labelListOf(file.path, this.core.bytesOf(file)))));
	}

	async adopt(added: LabelList[]): Promise<void> {
		await this.#recalled;
		const count = await this.#use(withLabelLists(this.#state.lists, added));
		const kept = await rememberLabelLists(added);
		// The names themselves show that the site's lists have come.
		if (kept && added.every(({ hosted }) => hosted)) return;
		showNote(`Packice now has ${count}${kept ? ", which this browser remembers" : ""}.`);
	}

	async #use(lists: LabelList[]): Promise<string> {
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

	async #load(lists: LabelList[]): Promise<string> {
		const files = lists.map(({ name, bytes }) => this.core.lendOne(name, bytes));
		const { summary, hasTypes, overview } = await this.core.call("loadLabels", files);
		byId("no-types").hidden = hasTypes;
		if (overview) this.owner.show(overview);
		return summary;
	}
}
