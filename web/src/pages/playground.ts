import { effect, untracked } from "@preact/signals-core";
import type { Scenario } from "../core/api.gen.ts";
import { Games } from "../playground/games.ts";
import { showOutcome } from "../playground/outcome.ts";
import type { Draft } from "../storage/drafts.ts";
import { Core } from "../ui/core.ts";
import { byId, replaceButtons } from "../ui/dom.ts";
import { Editor } from "../ui/editor.ts";
import { report } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { copyEmbedCode, copyLink, linkTo } from "../ui/share.ts";
import { drawTree, markTree, partitionOf } from "../ui/tree.ts";

const core = new Core("explorer");
const root = byId("playground");
const system = byId("system", HTMLSelectElement);
const preset = byId("preset", HTMLSelectElement);
const ownGames = byId("own-games", HTMLSelectElement);
const games = new Games(core, [...preset.options].map(({ value }) => value).filter(Boolean));

const outcome = showOutcome(core, root, { scenario: () => games.scenario, change: (changes) => games.look(changes) });

for (const [field, label] of [
	["definition", "packagedefinition.txt"],
	["contents", "Packages or Data folder"],
] as const) {
	const editor: Editor = new Editor(byId(field), label, () => games.edit({ [field]: editor.value }));
	// Loading starts a new history in the editor, so Undo never brings in another game's text.
	effect(() => {
		if (games.opened > 0) editor.load(untracked(() => games.scenarioOrBlank[field]));
	});
	effect(() => editor.mark(outcome.value?.mistakes.filter((mistake) => mistake.field === field) ?? []));
}
effect(() => {
	system.value = games.scenarioOrBlank.system;
	root.dataset.system = games.scenarioOrBlank.system;
});
effect(() => {
	preset.value = games.link ?? "";
	if (preset.selectedIndex < 0) preset.value = "";
});
effect(() => {
	const [prompt] = ownGames.options;
	ownGames.replaceChildren(prompt ?? "", ...games.own.map((draft) => new Option(describe(draft), draft.id)));
	ownGames.value = games.ownID ?? "";
	byId("own-games-field").hidden = games.own.length === 0;
	byId("forget-game").hidden = !games.ownID;
});
effect(() => {
	if (!outcome.value) return;
	const { tree, levels, from, resolution, headline, mistakes } = outcome.value;
	byId("headline").textContent = mistakes.some(({ field }) => field === "contents")
		? "Some lines are left out."
		: headline;
	replaceButtons(byId("tree"), drawTree(tree, { partition: (id) => games.look({ from: id === from ? "" : id }) }));
	markTree(byId("tree"), partitionOf(from, levels), resolution.winner ?? "");
});

/** Names a stored game by its system and by when it was last changed. */
function describe({ value, saved }: Draft<Scenario>): string {
	const when = new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
	return `${value.system === "c4" ? "C4" : "Glacier"}, ${when}`;
}

for (const list of [preset, ownGames]) {
	list.onchange = () => {
		if (list.value) games.choose(list.value).catch(report);
	};
}
system.onchange = () => games.switchSystem(system.value).catch(report);
byId("forget-game").onclick = () => {
	if (confirm("Remove this game from the browser? This cannot be undone.")) games.forget().catch(report);
};
byId("share").onclick = () => copyLink(core, "playground/", games.scenarioOrBlank).catch(report);
byId("share-embed").onclick = () => copyEmbedCode(core, games.scenarioOrBlank).catch(report);
byId("download").onclick = () =>
	save({ name: "packice-game.zip" }, (options) => core.produce("download", games.scenarioOrBlank, options)).catch(
		report,
	);
byId("to-explorer").onclick = () => linkTo(core, "", games.scenarioOrBlank).then((url) => location.assign(url), report);

games.openCurrentEntry().catch(report);
