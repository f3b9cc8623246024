export interface ViewerState {
	/** What is typed to narrow the changes between two copies, or one mod's changes to a resource. */
	changeSearch: string;
	/** How often "Show more" has been pressed under the list. */
	furtherChanges: number;
	/** True while the viewer edits whatever it can. */
	viewerEditing: boolean;
}

export const viewerState = (): ViewerState => ({ changeSearch: "", furtherChanges: 0, viewerEditing: false });
