// The CRC-32 of a property's name or a string's key, and the name of a CRC-32.
import { effect } from "@preact/signals-core";
import { type LabelList, labelListOf, recallLabelLists, rememberLabelLists } from "../storage/label-lists.ts";
import { Answer } from "../ui/answer.ts";
import { Core } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen } from "../ui/drop.ts";
import { report, showNote } from "../ui/notices.ts";
import { createState } from "../ui/state.ts";

/** typed gives the chosen line if it is neither a path nor an RRID. */
export function setUpKeys(typed: () => string | undefined): void {
	const card = byId("keys");
	const state = createState({ listsAdded: 0 });
	let started: Promise<Core> | undefined;
	const load = (core: Core, { name, bytes }: LabelList) => core.call("loadKeyNames", core.lendOne(name, bytes));
	async function start(): Promise<Core> {
		const core = new Core("lists");
		for (const list of await recallLabelLists()) await load(core, list).catch(report);
		return core;
	}
	const ready = () => (started ??= start());

	const keys = Answer.to({
		question: () => (typed() ? { text: typed() ?? "", follows: state.listsAdded } : undefined),
		ask: async ({ text }, options) => (await ready()).call("describeKey", text, options),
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
			if (await load(await ready(), list)) await rememberLabelLists([list]);
			else showNote(`${path} is not a list of names. Choose hash_list.hmla or a list of properties.`);
			state.set({ listsAdded: state.listsAdded + 1 });
		}
	});
}
