// Finds the sections of the manual that answer a query, however the query is spelled.

export interface Section {
	page: string;
	heading: string;
	text: string;
}

/** Words that a question is made of, and that say nothing about its subject. */
const fillers = new Set(
	"a an and are can do does for how i in is it me my of on or the to what when where which why with".split(" "),
);

/** Gives American and British spellings one form. */
const respell = (text: string): string =>
	text
		.toLowerCase()
		.replace(/([iy])z(?=[aei])/g, "$1s")
		.replace(/(?<=\p{L}{3})our/gu, "or");

/** Takes off an ending, so that "translate" also finds "translating" and "translation". */
const stem = (word: string): string => word.replace(/(?<=\p{L}{4})(ions?|ing|ed|es|e|s)$/u, "");

/** What must be found: each phrase in quotes as it is, and the stem of each other word. */
export function termsOf(query: string): string[] {
	const parts = respell(query).split(/["“”]/);
	const phrases = parts.filter((_, at) => at % 2 === 1).map((phrase) => phrase.trim().replace(/\s+/g, " "));
	const words = parts
		.filter((_, at) => at % 2 === 0)
		.flatMap((part) => part.split(/[\s,]+/))
		.map((word) => word.replace(/^['(]+|[?!.:')]+$/g, ""));
	const telling = words.filter((word) => !fillers.has(word));
	return [...phrases, ...(telling.some(Boolean) ? telling : words).map(stem)].filter(Boolean);
}

/** Lists the sections that have the most of the terms, best first. A term in a heading counts for most. */
export function rank<T extends Section>(sections: T[], terms: string[]): T[] {
	const judged = sections.map((section) => {
		const [page = "", heading = "", text = ""] = [section.page, section.heading, section.text].map(respell);
		const weights = terms.map(
			(term) =>
				8 * Number(heading.includes(term)) + 2 * Number(page.includes(term)) + Math.min(4, text.split(term).length - 1),
		);
		return { section, matched: weights.filter(Boolean).length, score: weights.reduce((sum, each) => sum + each, 0) };
	});
	const most = Math.max(1, ...judged.map(({ matched }) => matched));
	return judged
		.filter(({ matched }) => matched === most)
		.sort((a, b) => b.score - a.score)
		.map(({ section }) => section);
}

export function excerpt(text: string, terms: string[]): string {
	const found = terms.map((term) => respell(text).indexOf(term)).find((at) => at >= 0) ?? 0;
	const start = text.lastIndexOf(" ", found - 30) + 1;
	return `${start > 0 ? "…" : ""}${text.slice(start, start + 100)}…`;
}
