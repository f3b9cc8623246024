import type { CompareRequest, Drop } from "../../core/api.gen.ts";

/** As the other side of a comparison, the files that were chosen. No source has this name. */
export const chosenFiles = "/";

export interface CompareState {
	sides: Omit<CompareRequest, "other" | "text" | "further">;
	/** Files that were chosen to compare with. */
	other: { title: string; drop: Drop } | undefined;
	differenceSearch: string;
	/** How often "Show more" has been pressed under the list. */
	furtherDifferences: number;
}

export const compareState = (): CompareState => ({
	sides: { source: "", otherSource: "", otherIsOlder: false },
	other: undefined,
	differenceSearch: "",
	furtherDifferences: 0,
});
