// The CRC-32 of a property's name or a string's key, and the name of a CRC-32.
import { effect } from "@preact/signals-core";
import {
	type LabelList,
	labelListOf,
	recallLabelLists,
	rememberLabelLists,
	withLabelLists,
} from "../storage/label-lists.ts";
import { Answer } from "../ui/answer.ts";
import { Core } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen } from "../ui/drop.ts";
import type { LabelKeeper } from "../ui/hosted-lists.ts";
import { report, showNote } from "../ui/notices.ts";
import { createState } from "../ui/state.ts";

/** Holds the lists that are searched, and gives their names to the hasher. */
export interface KeyNames extends LabelKeeper {
	/** Changes whenever the hasher's names do. */
	readonly version: number;
	/** Gives the hasher the names, unless it has them. */
	supply(): Promise<void>;
}

/** typed gives the chosen line if it is neither a path nor an RRID. */
export function setUpKeys(hasher: Core, typed: () => string | undefined): KeyNames {
	const card = byId("keys");
	const state = createState<{ lists: LabelList[] | undefined; version: number }>({ lists: undefined, version: 0 });
	const recalled = recallLabelLists().then((lists) => state.set({ lists }));
	// Its worker starts with the first call.
	const core = new Core("lists");
	const loaded = new WeakMap<LabelList, Promise<boolean>>();
	function load(list: LabelList): Promise<boolean> {
		const loading = loaded.get(list) ?? core.call("loadKeyNames", core.lendOne(list.name, list.bytes));
		loaded.set(list, loading);
		return loading;
	}
	let supplied: Promise<void> | undefined;
	async function tellHasher(): Promise<void> {
		await recalled;
		for (const list of state.lists ?? []) await load(list);
		const { output } = await core.produce("writeKeyNames", {});
		await hasher.call("takeKeyNames", hasher.lendOne("the names", output));
		state.set({ version: state.version + 1 });
	}
	function supply(): Promise<void> {
		supplied ??= tellHasher().catch(report);
		return supplied;
	}
	async function adopt(added: LabelList[]): Promise<void> {
		await recalled;
		state.set({ lists: withLabelLists(state.lists ?? [], added) });
		supplied = supplied?.then(tellHasher).catch(report);
		await rememberLabelLists(added);
	}

	const keys = Answer.to({
		question: () => (typed() && state.lists ? { text: typed() ?? "", lists: state.lists } : undefined),
		async ask({ text, lists }, options) {
			for (const list of lists) await load(list);
			return core.call("describeKey", text, options);
		},
	});
	effect(() => {
		card.hidden = !keys.value;
		const { rows = [], searched = "" } = keys.value ?? {};
		slot(card, "list").replaceChildren(...rows.map((row) => make("key-row", { ...row })));
		slot(fill(card, { searched }), "lists").hidden = !searched;
	});
	acceptChosen("open-key-names", async (files) => {
		for (const { path, file } of files) {
			const list = await labelListOf(path, file);
			if (await load(list)) await adopt([list]);
			else showNote(`${path} is not a list of names. Choose hash_list.hmla or a list of properties.`);
		}
	});
	return {
		get lists() {
			return state.lists;
		},
		get version() {
			return state.version;
		},
		adopt,
		supply,
	};
}
