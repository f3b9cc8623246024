import { Failure } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { clearNotices, report } from "../ui/notices.ts";
import { siteURL } from "../ui/share.ts";
import { excerpt, rank, type Section, termsOf } from "./matching.ts";

interface Entry extends Section {
	url: string;
}

let index: Promise<Entry[]> | undefined;

async function search(input: HTMLInputElement): Promise<void> {
	index ??= fetch(siteURL("docs/search.json")).then((response) => response.json());
	const entries = await index.catch(() => {
		index = undefined;
		throw new Failure([
			{ file: "", cause: "the manual's index could not be fetched", fix: "Check the connection and type again." },
		]);
	});
	clearNotices();
	const terms = termsOf(input.value);
	const found = rank(entries, terms);
	const results = byId("docs-results");
	results.hidden = terms.length === 0;
	byId("docs-contents").hidden = terms.length > 0;
	fill(results, { count: found.length > 0 ? `${found.length} found` : "Nothing found. Try other words." });
	const items = found.map((entry) => {
		const item = make("search-result", { heading: entry.heading, excerpt: excerpt(entry.text, terms) });
		slot(item, "link", HTMLAnchorElement).href = siteURL(entry.url).href;
		return item;
	});
	slot(results, "list").replaceChildren(...items);
}

export function setUpSearch(): void {
	const input = byId("docs-search", HTMLInputElement);
	input.oninput = () => search(input).catch(report);
	// The query is kept with this page's place in the history, so that Back from a result returns to the results.
	byId("docs-results").addEventListener("click", () => history.replaceState({ search: input.value }, ""));
	input.value ||= history.state?.search ?? "";
	if (input.value) search(input).catch(report);
	input.onkeydown = ({ key }) => {
		if (key === "Enter") byId("docs-results").querySelector("a")?.click();
	};
}
