export interface Finder {
	targets: string;
	mode: string;
	pasted: string;
	template: string;
	words: string;
	wordsFile: File | undefined;
}

export interface FinderState {
	/** The latest search for paths. */
	search:
		| { about: string; known: string[]; progress: string; running: boolean; finds: string[]; doubts: string[] }
		| undefined;
}

export const finderState = (): FinderState => ({ search: undefined });
