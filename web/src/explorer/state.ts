// What the explorer's tabs share. Each tab's own fields are in its folder, and are joined here into one state.
// Go holds the files and the open project; the rest is in this state, and the panes are drawn from it.
import type { Arrangement, Choice, Drop, Listed, Overview, Pair, Query, Spot } from "../core/api.gen.ts";
import { flatten } from "../ui/tree.ts";
import { type BuildState, buildState } from "./build/state.ts";
import { type CompareState, compareState } from "./compare/state.ts";
import type { UnsavedEdit } from "./editor/state.ts";
import { type Finder, type FinderState, finderState } from "./finder/state.ts";
import { type ModsState, modsState, type NamedMod } from "./mods/state.ts";
import { type ResourcesState, resourcesState } from "./resources/state.ts";
import { type TextState, textState } from "./text/state.ts";
import { type ViewerState, viewerState } from "./viewer/state.ts";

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

/** Where the user is, which Back returns to. */
export interface Place {
	tab: string;
	/** With inside, its text is looked for in what the resources hold. */
	query: Query & { inside?: boolean };
	/** The chosen resource. A link may lead to a spot inside it, and visit differs for each click on such a link. */
	choice: (Choice & { spot?: Spot & { visit: number } }) | undefined;
}

/** The dialogs that are open. Back closes them. */
interface Dialogs {
	/** The scope of the Extract dialog. */
	extracting: string | undefined;
	editing: boolean;
	/** The dialog that shares a resource's story. */
	sharing: boolean;
	/** The viewer fills the window, with the chosen copy or with one of the project's resources. */
	enlarged: boolean;
	projectShown: Choice | undefined;
	/** Two copies that are side by side. */
	pair: Pair | undefined;
	/** A mod whose changes are listed. */
	modShown: (NamedMod & { page: number }) | undefined;
	/** A resource for which all of one mod's changes are listed. */
	changesShown: (NamedMod & { resource: Listed }) | undefined;
	/** A resource that mods share, whose table is showing. */
	tableShown: Listed | undefined;
}

type Tabs = ResourcesState & ViewerState & ModsState & CompareState & TextState & BuildState & FinderState;

/** What closing the game forgets. */
interface Work extends Place, Dialogs, Tabs {
	/** The drops and the settings are what Go has accepted, from which a new worker is brought to the same state. */
	drops: Drop[];
	overview: Overview | undefined;
	/** The what-if as it was before each of its steps. */
	earlierWhatIfs: Arrangement[];
}

/** Going anywhere closes these. */
export const noDialogs = {
	enlarged: false,
	projectShown: undefined,
	pair: undefined,
	modShown: undefined,
	changesShown: undefined,
	tableShown: undefined,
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
	...noDialogs,
	...resourcesState(),
	...viewerState(),
	...modsState(),
	...compareState(),
	...textState(),
	...buildState(),
	...finderState(),
});

export interface Explorer extends Work {
	/** Counts the workers so far. A new one knows nothing. */
	worker: number;
	sizeMap: string;
	foldersShown: boolean;
	finder: Finder;
	/** Edits to a text that have not been saved. */
	edit: UnsavedEdit | undefined;
	/** True while the browser has a copy of the finder's fields and the unsaved edits, so that a reload loses none. */
	workKept: boolean;
	/** The same for what is open and its settings. */
	gameKept: boolean;
}

export const initial = (): Explorer => ({
	...noWork(),
	worker: 0,
	sizeMap: "",
	foldersShown: false,
	finder: { targets: "list", mode: "automatic", pasted: "", template: "", words: "", wordsFile: undefined },
	edit: undefined,
	workKept: false,
	gameKept: false,
});

/** True if the user has taken a step that Undo can take back. */
export function isWhatIf(overview?: Overview): boolean {
	const { whatIf, framework, asDeployed } = overview?.settings ?? {};
	return !!(whatIf || framework || asDeployed);
}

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
