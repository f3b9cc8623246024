import { Failure } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { clearNotices, report } from "../ui/notices.ts";
import { siteURL } from "../ui/share.ts";

interface Entry {
	page: string;
	heading: string;
	text: string;
	url: string;
}

let index: Promise<Entry[]> | undefined;

/** Every word must occur, and one in a heading counts for most. */
function score({ page, heading, text }: Entry, words: string[]): number {
	const weight = (word: string) =>
		8 * Number(heading.toLowerCase().includes(word)) +
		2 * Number(page.toLowerCase().includes(word)) +
		Math.min(4, text.toLowerCase().split(word).length - 1);
	const weights = words.map(weight);
	return weights.includes(0) ? 0 : weights.reduce((sum, each) => sum + each, 0);
}

function excerpt(text: string, word: string): string {
	const start = text.lastIndexOf(" ", text.toLowerCase().indexOf(word) - 30) + 1;
	return `${start > 0 ? "…" : ""}${text.slice(start, start + 100)}…`;
}

async function search(input: HTMLInputElement): Promise<void> {
	index ??= fetch(siteURL("docs/search.json")).then((response) => response.json());
	const entries = await index.catch(() => {
		index = undefined;
		throw new Failure([
			{ file: "", cause: "the manual's index could not be fetched", fix: "Check the connection and type again." },
		]);
	});
	clearNotices();
	const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
	const found = entries
		.map((entry) => ({ entry, score: score(entry, words) }))
		.filter((hit) => hit.score > 0)
		.sort((a, b) => b.score - a.score);
	const results = byId("docs-results");
	results.hidden = words.length === 0;
	byId("docs-contents").hidden = words.length > 0;
	fill(results, { count: found.length > 0 ? `${found.length} found` : "Nothing found. Try fewer words." });
	const items = found.map(({ entry }) => {
		const item = make("search-result", { heading: entry.heading, excerpt: excerpt(entry.text, words[0] ?? "") });
		slot(item, "link", HTMLAnchorElement).href = siteURL(entry.url).href;
		return item;
	});
	slot(results, "list").replaceChildren(...items);
}

export function setUpSearch(): void {
	const input = byId("docs-search", HTMLInputElement);
	input.oninput = () => search(input).catch(report);
	input.onkeydown = ({ key }) => {
		if (key === "Enter") byId("docs-results").querySelector("a")?.click();
	};
}
