export interface BuildState {
	itemSearch: string;
	/** How often "Show more" has been pressed under the list. */
	furtherItems: number;
	/** True while the user wants every tab to show the game with the project applied. */
	previewing: boolean;
}

export const buildState = (): BuildState => ({ itemSearch: "", furtherItems: 0, previewing: false });
