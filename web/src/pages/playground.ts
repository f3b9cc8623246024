import type { Scenario, State } from "../core/api.gen.ts";
import { OutcomeView } from "../playground/outcome.ts";
import { Core } from "../ui/core.ts";
import { byId } from "../ui/dom.ts";
import { Editor } from "../ui/editor.ts";
import { report } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { copyLink, followLinks, keepInAddress, linkTo } from "../ui/share.ts";
import { drawTree, markTree, partitionOf } from "../ui/tree.ts";

const core = new Core("explorer");
const root = byId("playground");
const system = byId("system", HTMLSelectElement);
const preset = byId("preset", HTMLSelectElement);
const view = new OutcomeView(core, root, edited);
const editors = {
	definition: new Editor(byId("definition"), "packagedefinition.txt", edited),
	contents: new Editor(byId("contents"), "Packages or Data folder", edited),
};
/** What was typed for the system that is not showing. */
const setAside = new Map<string, State>();

const scenario = (): Scenario => ({
	system: root.dataset.system ?? "",
	definition: editors.definition.value,
	contents: editors.contents.value,
	...view.question,
});

async function play(): Promise<void> {
	const outcome = await view.play(scenario());
	if (!outcome || !view.shown) return;
	for (const [field, editor] of Object.entries(editors)) {
		editor.mark(outcome.mistakes.filter((mistake) => mistake.field === field));
	}
	const { tree, levels, from, resolution } = view.shown;
	const partition = (id: string) => {
		view.question.from = id === from ? "" : id;
		edited();
	};
	const focused = byId("tree").querySelector<HTMLButtonElement>(":focus")?.value;
	byId("tree").replaceChildren(...drawTree(tree, { partition }));
	markTree(byId("tree"), partitionOf(from, levels), resolution.winner ?? "");
	for (const button of byId("tree").querySelectorAll("button")) if (button.value === focused) button.focus();
}

function edited(): void {
	preset.value = "";
	keepInAddress(core, scenario());
	play().catch(report);
}

function load(state: State): Promise<void> {
	root.dataset.system = system.value = state.system === "c4" ? "c4" : "glacier";
	editors.definition.value = state.definition ?? "";
	editors.contents.value = state.contents ?? "";
	view.question = { show: state.show ?? "", from: state.from ?? "" };
	view.shown = undefined;
	return play();
}

async function firstPreset(wanted: string): Promise<State> {
	for (const { value } of [...preset.options].slice(1)) {
		const state = await core.call("readLink", value);
		if (state.system === wanted) return state;
	}
	return { system: wanted };
}

async function switchSystem(): Promise<void> {
	setAside.set(scenario().system, scenario());
	await load(setAside.get(system.value) ?? (await firstPreset(system.value)));
	edited();
}

// A preset is a link, so Back returns to what was typed before it.
preset.onchange = () => {
	if (preset.value) location.hash = preset.value;
};
system.onchange = () => switchSystem().catch(report);
byId("share").onclick = () => copyLink(core, "playground/", scenario()).catch(report);
byId("download").onclick = () =>
	save({ name: "packice-game.zip" }, (options) => core.produce("download", scenario(), options)).catch(report);
byId("to-explorer").onclick = () => linkTo(core, "", scenario()).then((url) => location.assign(url), report);

followLinks(core, load)
	.then(async (opened) => opened || (await load(await firstPreset("glacier"))))
	.catch(report);
