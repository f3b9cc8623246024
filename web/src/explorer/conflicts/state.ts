export interface ConflictsState {
	contestSearch: string;
	contestSource: string;
	hideIdentical: boolean;
	/** How often "Show more" has been pressed under the list. */
	furtherContests: number;
}

export const conflictsState = (): ConflictsState => ({
	contestSearch: "",
	contestSource: "",
	hideIdentical: false,
	furtherContests: 0,
});
