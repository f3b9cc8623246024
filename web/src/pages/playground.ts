import { effect } from "@preact/signals-core";
import type { State as Link, Scenario } from "../core/api.gen.ts";
import { showOutcome } from "../playground/outcome.ts";
import { Core } from "../ui/core.ts";
import { byId, replaceButtons } from "../ui/dom.ts";
import { Editor } from "../ui/editor.ts";
import { report } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { copyLink, followLinks, keepInAddress, linkTo } from "../ui/share.ts";
import { createState } from "../ui/state.ts";
import { drawTree, markTree, partitionOf } from "../ui/tree.ts";

interface Playground {
	/** Undefined until a link or the first example has loaded, or the user has typed. */
	scenario: Scenario | undefined;
	/** What was typed for the system that is not showing. */
	setAside: Scenario | undefined;
	/** True once the user has changed what a link gave, so that the address follows. */
	edited: boolean;
}

const core = new Core("explorer");
const state = createState<Playground>({ scenario: undefined, setAside: undefined, edited: false });
const root = byId("playground");
const system = byId("system", HTMLSelectElement);
const preset = byId("preset", HTMLSelectElement);

const scenarioOf = ({ system, definition = "", contents = "", show = "", from = "" }: Link): Scenario => ({
	system: system === "c4" ? "c4" : "glacier",
	definition,
	contents,
	show,
	from,
});
const current = () => state.scenario ?? scenarioOf({});
const change = (changes: Partial<Scenario>) => state.set({ scenario: { ...current(), ...changes }, edited: true });

const outcome = showOutcome(core, root, { scenario: () => state.scenario, change });

for (const [field, label] of [
	["definition", "packagedefinition.txt"],
	["contents", "Packages or Data folder"],
] as const) {
	const editor: Editor = new Editor(byId(field), label, () => change({ [field]: editor.value }));
	effect(() => {
		editor.value = current()[field];
	});
	effect(() => editor.mark(outcome.value?.mistakes.filter((mistake) => mistake.field === field) ?? []));
}
effect(() => {
	system.value = current().system;
	root.dataset.system = current().system;
	if (state.edited) preset.value = "";
});
effect(() => {
	if (!outcome.value) return;
	const { tree, levels, from, resolution, headline, mistakes } = outcome.value;
	byId("headline").textContent = mistakes.some(({ field }) => field === "contents")
		? "Some lines are left out."
		: headline;
	replaceButtons(byId("tree"), drawTree(tree, { partition: (id) => change({ from: id === from ? "" : id }) }));
	markTree(byId("tree"), partitionOf(from, levels), resolution.winner ?? "");
});

async function firstPreset(wanted: string): Promise<Scenario> {
	for (const { value } of [...preset.options].slice(1)) {
		const link = await core.call("readLink", value);
		if (link.system === wanted) return scenarioOf(link);
	}
	return scenarioOf({ system: wanted });
}

async function switchSystem(wanted: string): Promise<void> {
	const scenario = state.setAside?.system === wanted ? state.setAside : await firstPreset(wanted);
	if (system.value === wanted) state.set({ scenario, setAside: state.scenario, edited: true });
}

// A preset is a link, so Back returns to what was typed before it.
preset.onchange = () => {
	if (preset.value) location.hash = preset.value;
};
system.onchange = () => switchSystem(system.value).catch(report);
byId("share").onclick = () => copyLink(core, "playground/", current()).catch(report);
byId("download").onclick = () =>
	save({ name: "packice-game.zip" }, (options) => core.produce("download", current(), options)).catch(report);
byId("to-explorer").onclick = () => linkTo(core, "", current()).then((url) => location.assign(url), report);

async function start(): Promise<void> {
	const open = (link: Link) => state.set({ scenario: scenarioOf(link), edited: false });
	if (await followLinks(core, open, () => state.edited)) return;
	const scenario = await firstPreset("glacier");
	if (!state.scenario) state.set({ scenario });
}
keepInAddress(core, () => (state.edited ? state.scenario : undefined));
start().catch(report);
