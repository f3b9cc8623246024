export interface ResourcesState {
	openFolders: string[];
	gallery: boolean;
}

export const resourcesState = (): ResourcesState => ({ openFolders: [], gallery: false });
