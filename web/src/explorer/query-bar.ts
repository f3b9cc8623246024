import type { Query } from "../core/api.gen.ts";
import { byId, make } from "../ui/dom.ts";
import { flatten, optionGroup } from "../ui/tree.ts";
import { noQuery, type Session } from "./session.ts";

const chips = { type: "Type", folder: "In", needs: "Needed by" } satisfies Partial<Record<keyof Query, string>>;

/** The search box, the filters and the column headings. */
export function setUpQueryBar(session: Session, enterTable: () => void): void {
	const search = byId("search", HTMLInputElement);
	const state = byId("state", HTMLSelectElement);
	const headings = [...byId("grid").querySelectorAll<HTMLElement>("[role=columnheader]")];

	search.oninput = () => session.ask({ text: search.value });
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
	session.on("game", () => {
		const nodes = flatten(session.overview?.tree ?? []);
		const partitions = nodes.flatMap(({ id, label }) => (id ? [new Option(label, `partition ${id}`)] : []));
		const sources = nodes.flatMap((node) => node.sources.map(({ name }) => new Option(name, `source ${name}`)));
		place.replaceChildren(
			place.options[0] ?? "",
			...optionGroup("Partitions", partitions),
			...optionGroup("Sources", sources),
		);
	});
	state.onchange = () => session.ask({ state: state.value });
	byId("clear-filters").onclick = () => session.ask({ ...noQuery, from: session.query.from });
	for (const heading of headings) {
		// Ascending, descending, then load order again.
		heading.onclick = () => {
			const { sort, descending } = session.query;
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

	const show = () => {
		const { query } = session;
		if (search.value !== query.text) search.value = query.text;
		state.value = query.state;
		place.value = query.source ? `source ${query.source}` : query.partition && `partition ${query.partition}`;
		for (const heading of headings) {
			const direction = query.descending ? "descending" : "ascending";
			heading.ariaSort = heading.dataset.column === query.sort ? direction : null;
		}
		const set = (Object.keys(chips) as (keyof typeof chips)[]).filter((field) => query[field]);
		byId("chips").replaceChildren(
			...set.map((field) => {
				const chip = make("chip", { text: `${chips[field]} ${query[field]}` });
				chip.onclick = () => session.ask({ [field]: "" });
				return chip;
			}),
		);
	};
	session.on("query", show);
	session.on("game", show);
}
