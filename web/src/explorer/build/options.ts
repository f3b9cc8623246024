// The Build tab's Advanced fields.
import { effect } from "@preact/signals-core";
import type { Form } from "../../core/api.gen.ts";
import { byId } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import { flatten } from "../../ui/tree.ts";
import type { Session } from "../session.ts";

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
		const partitions = flatten(state.overview?.tree ?? []).filter(({ id }) => id);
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
