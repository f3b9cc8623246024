export interface ViewerState {
	/** What is typed to narrow the changes between two copies that are side by side. */
	changeSearch: string;
	/** How often "Show more" has been pressed under the list. */
	furtherChanges: number;
}

export const viewerState = (): ViewerState => ({ changeSearch: "", furtherChanges: 0 });
