// The Build tab's choices: the form to save in, a framework mod's manifest, and the Advanced fields.
import { effect } from "@preact/signals-core";
import type { Form, Plan } from "../../core/api.gen.ts";
import { byId } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import { flatten } from "../../ui/tree.ts";
import type { Session } from "../session.ts";

const manifestFields = {
	name: "modName",
	author: "modAuthor",
	version: "modVersion",
	description: "modDescription",
} as const;

/** plan gives a text if the build is refused. The choice then stays on show, since the other form may do. */
export function setUpForms({ projects }: Session, plan: () => Plan | string | undefined): void {
	const options = () => projects.state.options;
	const patches = byId("build-as-patches", HTMLInputElement);
	const mod = byId("build-as-mod", HTMLInputElement);
	for (const choice of [patches, mod]) {
		choice.onchange = () => projects.setOptions((old) => ({ ...old, asMod: choice === mod }));
	}
	for (const [id, key] of Object.entries(manifestFields)) {
		bind(
			id === "description" ? byId(`build-mod-${id}`, HTMLTextAreaElement) : byId(`build-mod-${id}`, HTMLInputElement),
			() => options()[key] ?? "",
			(text) => projects.setOptions((old) => ({ ...old, [key]: text })),
		);
	}
	let offered = false;
	effect(() => {
		const shown = plan();
		if (typeof shown === "object") offered = !!shown.mod;
		if (typeof shown === "string") offered ||= options().asMod;
		const asMod = options().asMod && offered;
		byId("build-forms").hidden = !offered;
		byId("build-manifest").hidden = !asMod;
		byId("build-advanced").hidden = asMod;
		(asMod ? mod : patches).checked = true;
		byId("build-mod-name", HTMLInputElement).placeholder = projects.state.summary.name;

		const { id, versionProblem } = (typeof shown === "object" && shown.mod) || {};
		byId("build-mod-id").textContent = id ? `The mod manager will know it as ${id}.` : "";
		byId("build-mod-version-problem").textContent = versionProblem ?? "";
		byId("build-mod-version").ariaInvalid = String(!!versionProblem);
	});
}

export function setUpAdvanced({ state, projects }: Session): void {
	const form = () => projects.state.options.form;
	const change = (changes: Partial<Form>) =>
		projects.setOptions((old) => ({ ...old, form: { ...old.form, ...changes } }));
	bind(
		byId("build-partition", HTMLInputElement),
		() => form().partition,
		(partition) => change({ partition }),
	);
	const number = byId("build-number", HTMLInputElement);
	// Go refuses -1, as it must refuse 0 and 1.5. An empty field is 0, which leaves the choice to Packice.
	const typedNumber = () => (number.validity.valid ? Number(number.value) : -1);
	number.oninput = () => change({ number: typedNumber() });
	effect(() => {
		if (form().number !== typedNumber()) number.value = String(form().number || "");
		number.disabled = form().base;
	});
	bind(
		byId("build-kind", HTMLSelectElement),
		() => (form().base ? "base" : ""),
		(kind) => change({ base: kind === "base" }),
	);
	bind(
		byId("build-version", HTMLSelectElement),
		() => String(form().version || ""),
		(version) => change({ version: Number(version) }),
	);
	bind(
		byId("build-layout", HTMLSelectElement),
		() => form().layout,
		(layout) => change({ layout }),
	);
	effect(() => {
		const partitions = flatten(state.overview?.loose ? [] : (state.overview?.tree ?? [])).filter(({ id }) => id);
		byId("build-partitions").replaceChildren(...partitions.map(({ id, label }) => new Option(label, id)));
	});
	// A choice that is in force is never out of sight.
	effect(() => {
		if (Object.values(form()).some(Boolean)) byId("build-advanced", HTMLDetailsElement).open = true;
	});
}

/** Shows in each empty field what Packice chose. */
export function showChosen(chosen: Form, asked: Form): void {
	byId("build-partition", HTMLInputElement).placeholder = chosen.partition || "Automatic";
	byId("build-number", HTMLInputElement).placeholder = String(chosen.number || "Automatic");
	for (const choice of ["version", "layout"] as const) {
		const label = asked[choice] || !chosen[choice] ? "Automatic" : `Automatic (${chosen[choice]})`;
		byId(`build-${choice}`, HTMLSelectElement).options[0]?.replaceChildren(label);
	}
}
