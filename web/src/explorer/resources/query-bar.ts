import { effect } from "@preact/signals-core";
import type { Query } from "../../core/api.gen.ts";
import { byId, make } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import { flatten, optionGroup } from "../../ui/tree.ts";
import type { Session } from "../session.ts";
import { noQuery } from "../state.ts";

/** The filters that have no control of their own, each with the change that lifts it. */
const chipsOf = ({ type, folder, needs }: Query): [string | undefined, Partial<Query>][] => [
	[type && `Type ${type}`, { type: "" }],
	[folder && `In ${folder}`, { folder: "" }],
	[needs && `Needed by ${needs.name}`, { needs: undefined }],
];

/** The search box, the filters and the column headings. */
export function setUpQueryBar(session: Session, enterTable: () => void): void {
	const search = byId("search", HTMLInputElement);
	const { state } = session;
	const headings = [...byId("grid").querySelectorAll<HTMLElement>("[role=columnheader]")];

	bind(
		search,
		() => state.query.text,
		(text) => session.ask({ text }),
	);
	search.onkeydown = (event) => {
		if (event.key !== "Enter" && event.key !== "ArrowDown") return;
		event.preventDefault();
		enterTable();
	};
	// An option's value is the field that it sets, a space, and the field's value.
	const place = byId("place", HTMLSelectElement);
	place.onchange = () => {
		const [field = "", ...value] = place.value.split(" ");
		session.ask({ partition: "", source: "", ...(field && { [field]: value.join(" ") }) });
	};
	effect(() => {
		const nodes = flatten(session.browsed?.tree ?? []);
		const partitions = nodes.flatMap(({ id, label }) => (id ? [new Option(label, `partition ${id}`)] : []));
		const sources = nodes.flatMap((node) => node.sources.map(({ name }) => new Option(name, `source ${name}`)));
		place.replaceChildren(
			place.options[0] ?? "",
			...optionGroup("Partitions", partitions),
			...optionGroup("Sources", sources),
		);
		return effect(() => {
			const { source, partition } = state.query;
			place.value = source ? `source ${source}` : partition && `partition ${partition}`;
		});
	});
	bind(
		byId("state", HTMLSelectElement),
		() => state.query.state,
		(value) => session.ask({ state: value }),
	);
	byId("clear-filters").onclick = () => state.set({ query: { ...noQuery, from: state.query.from } });
	for (const heading of headings) {
		// Ascending, descending, then load order again.
		heading.onclick = () => {
			const { sort, descending } = state.query;
			const column = heading.dataset.column ?? "";
			if (sort !== column) session.ask({ sort: column, descending: false });
			else session.ask({ sort: descending ? "" : column, descending: !descending });
		};
	}
	addEventListener("keydown", (event) => {
		const typing = event.target instanceof Element && event.target.closest("input, textarea, select, .editor");
		if (event.key !== "/" || typing || !search.checkVisibility()) return;
		event.preventDefault();
		search.select();
	});

	effect(() => {
		const { query } = state;
		for (const heading of headings) {
			const direction = query.descending ? "descending" : "ascending";
			heading.ariaSort = heading.dataset.column === query.sort ? direction : null;
		}
		const chips = chipsOf(query).flatMap(([text, lifted]) => {
			if (!text) return [];
			const chip = make("chip", { text });
			chip.onclick = () => session.ask(lifted);
			return [chip];
		});
		byId("chips").replaceChildren(...chips);
	});
}
