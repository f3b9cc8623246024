// The lists of the names of strings and properties, and the type table, as they were dropped.
import { forget, recall, remember } from "./database.ts";
import { keys } from "./keys.ts";

/** Later releases must still read this shape. */
export interface LabelList {
	name: string;
	bytes: Blob;
	/** Set if it came from the site, and not from the user's disk. */
	hosted?: Hosted;
}

/** Which of the site's lists one is, and which version of it. */
export interface Hosted {
	id: string;
	digest: string;
}

/** Copies a file, so that the list outlasts the file being moved. */
export const labelListOf = async (name: string, file: Blob): Promise<LabelList> => ({
	name,
	bytes: new Blob([await file.arrayBuffer()]),
});

/** A list adds to the others, and takes the place only of one of its own name or its own older version. */
export const withLabelLists = (old: LabelList[], added: LabelList[]): LabelList[] => [
	...old.filter(
		({ name, hosted }) => !added.some((list) => list.name === name || (hosted && list.hosted?.id === hosted.id)),
	),
	...added,
];

export const recallLabelLists = async (): Promise<LabelList[]> => (await recall<LabelList[]>(keys.labelLists)) ?? [];

/** Resolves to whether the browser kept them. */
export const rememberLabelLists = (added: LabelList[]): Promise<boolean> =>
	remember<LabelList[]>(keys.labelLists, (old = []) => withLabelLists(old, added));

export const forgetLabelLists = (): Promise<void> => forget((key) => key === keys.labelLists);
