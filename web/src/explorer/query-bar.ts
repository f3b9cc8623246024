import type { Query } from "../core/api.gen.ts";
import { byId, make } from "../ui/dom.ts";
import type { Session } from "./session.ts";

const chips = { source: "In", type: "Type" } satisfies Partial<Record<keyof Query, string>>;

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
	state.onchange = () => session.ask({ state: state.value });
	byId("clear-filters").onclick = () => session.ask({ text: "", source: "", state: "", type: "", partition: "" });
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
