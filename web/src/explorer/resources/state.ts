export interface ResourcesState {
	openFolders: string[];
	gallery: boolean;
	/** An entity's ID that was followed as a link. The entity opens as soon as the search inside finds it. */
	followedID: string;
}

export const resourcesState = (): ResourcesState => ({ openFolders: [], gallery: false, followedID: "" });
