// All that the explorer knows. Go holds the files and the draft; the rest is here, and the panes are drawn from it.
import type {
	Choice,
	CompareRequest,
	DraftStep,
	Drop,
	Form,
	ModContentsRequest,
	Overview,
	Pair,
	Query,
	Settings,
	TextQuery,
	TextReport,
	TextRow,
} from "../core/api.gen.ts";
import { flatten } from "../ui/tree.ts";

export const noQuery: Query = {
	text: "",
	from: "",
	partition: "",
	source: "",
	state: "",
	type: "",
	folder: "",
	sort: "",
	descending: false,
};

/** As the other side of a comparison, the files that were chosen. No source has this name. */
export const chosenFiles = "/";

/** Where the user is, which Back returns to. */
export interface Place {
	tab: string;
	query: Query;
	/** It is seen from the query's point of view. */
	choice: Choice | undefined;
}

/** What closing the game forgets. */
interface Work extends Place {
	/** Drops, settings and steps are what Go has accepted, from which a new worker is brought to the same state. */
	drops: Drop[];
	overview: Overview | undefined;
	/** The what-if as it was before each of its steps. */
	earlierWhatIfs: Settings[];

	openFolders: string[];
	/** The scope of the Extract dialog, while that is open. */
	extracting: string | undefined;
	/** The editor is open, or the dialog that shares a resource's story. */
	editing: boolean;
	sharing: boolean;

	/** The viewer fills the window, with the chosen copy or with one of the draft's resources. */
	enlarged: boolean;
	draftShown: string | undefined;
	/** Two copies that are side by side, and a mod whose changes are listed. */
	pair: Pair | undefined;
	changeSearch: string;
	furtherChanges: number;
	modShown: ModContentsRequest | undefined;
	gallery: boolean;

	contestSearch: string;
	contestSource: string;
	hideIdentical: boolean;
	/** How often "Show more" has been pressed under each list. */
	furtherContests: number;
	furtherDifferences: number;
	furtherItems: number;
	furtherOverlaps: number;
	/** The mods whose details are showing, and whether the suggested order is. */
	openMods: string[];
	suggesting: boolean;
	/** The name of a mod that a link leads to, until the list has shown it. */
	soughtMod: string | undefined;

	sides: Omit<CompareRequest, "other" | "text" | "further">;
	/** Files that were chosen to compare with. */
	other: { title: string; drop: Drop } | undefined;
	differenceSearch: string;

	textQuery: TextQuery;
	/** The line in the editor, unless a report covers it. Its offer runs goOn. */
	line: TextRow | undefined;
	textReport: (TextReport & { goOn(): Promise<void> }) | undefined;

	steps: DraftStep[];
	savedSteps: DraftStep[];
	itemSearch: string;
	form: Form;
	/** References that are typed and not yet applied, by resource. */
	references: Record<string, string>;
	/** The latest search for paths. */
	search:
		| { about: string; known: string[]; progress: string; running: boolean; finds: string[]; doubts: string[] }
		| undefined;
}

/** Going anywhere closes these. */
export const noDialogs = {
	enlarged: false,
	draftShown: undefined,
	pair: undefined,
	modShown: undefined,
	extracting: undefined,
	editing: false,
	sharing: false,
};

export const noWork = (): Work => ({
	tab: "resources",
	query: noQuery,
	choice: undefined,
	drops: [],
	overview: undefined,
	earlierWhatIfs: [],
	openFolders: [],
	...noDialogs,
	changeSearch: "",
	furtherChanges: 0,
	gallery: false,
	contestSearch: "",
	contestSource: "",
	hideIdentical: false,
	furtherContests: 0,
	furtherDifferences: 0,
	furtherItems: 0,
	furtherOverlaps: 0,
	openMods: [],
	suggesting: false,
	soughtMod: undefined,
	sides: { source: "", otherSource: "", otherIsOlder: false },
	other: undefined,
	differenceSearch: "",
	textQuery: { language: "", search: "", filter: "" },
	line: undefined,
	textReport: undefined,
	steps: [],
	savedSteps: [],
	itemSearch: "",
	form: { partition: "", number: 0, base: false, version: 0, layout: "" },
	references: {},
	search: undefined,
});

export interface Finder {
	targets: string;
	mode: string;
	pasted: string;
	template: string;
	words: string;
	wordsFile: File | undefined;
}

export interface TextOrder {
	replaces: string;
	asMod: boolean;
	name: string;
}

export interface UnsavedEdit {
	name: string;
	/** The file as it was opened. */
	bytes: Blob;
	text: string;
	key: string;
}

export interface Explorer extends Work {
	/** Counts the workers so far. A new one knows nothing. */
	worker: number;
	sizeMap: string;
	foldersShown: boolean;
	finder: Finder;
	textOrder: TextOrder;
	/** Edits to a text that have not been saved. */
	edit: UnsavedEdit | undefined;
	/** True while the browser has a copy of all the work, so that a reload loses none. */
	workKept: boolean;
	/** The same for what is open and its settings. */
	gameKept: boolean;
	/** True in a tab whose work is never kept, because another tab's is. */
	secondTab: boolean;
}

export const initial = (): Explorer => ({
	...noWork(),
	worker: 0,
	sizeMap: "",
	foldersShown: false,
	finder: { targets: "list", mode: "automatic", pasted: "", template: "", words: "", wordsFile: undefined },
	textOrder: { replaces: "", asMod: false, name: "" },
	edit: undefined,
	workKept: false,
	gameKept: false,
	secondTab: false,
});

export const isWhatIf = (overview?: Overview): boolean => !!(overview?.settings.whatIf || overview?.settings.framework);

export const sourceNames = (overview?: Overview): string[] =>
	flatten(overview?.tree ?? []).flatMap((node) => node.sources.map(({ name }) => name));

/** A place in a game that has changed: it keeps what still exists, and goes to the copy that now wins. */
export function refit({ tab, query, choice }: Place, overview: Overview): Place {
	const partitions = flatten(overview.tree).map(({ id }) => id);
	const among = (value: string, values: string[]) => (values.includes(value) ? value : "");
	const from = among(query.from, [...partitions, ...overview.levels.map(({ path }) => path)]);
	const winner = (old?: Choice) => old && { name: old.name, partition: old.partition, from };
	const partition = among(query.partition, partitions);
	const source = among(query.source, sourceNames(overview));
	return {
		tab: among(tab, overview.tabs) || (overview.tabs[0] ?? tab),
		query: { ...query, from, partition, source, needs: winner(query.needs) },
		choice: winner(choice),
	};
}
