/** A mod's ID, and what to call it. */
export interface NamedMod {
	mod: string;
	name: string;
}

export interface ModsState {
	/** What narrows the list of shared resources. sharedBy is a mod's ID, or "". */
	sharedSearch: string;
	sharedBy: string;
	withHarmless: boolean;
	/** What is typed to narrow a shared resource's table, and how often "Show more" has been pressed under it. */
	tableSearch: string;
	furtherPlaces: number;
	/** How often "Show more" has been pressed under the losses or the shared resources. */
	furtherOverlaps: number;
	/** The mods whose details are showing. */
	openMods: string[];
	/** The suggested order is showing. */
	suggesting: boolean;
	/** The name of a mod that a link leads to, until the list has shown it. */
	soughtMod: string | undefined;
}

export const modsState = (): ModsState => ({
	sharedSearch: "",
	sharedBy: "",
	withHarmless: false,
	tableSearch: "",
	furtherPlaces: 0,
	furtherOverlaps: 0,
	openMods: [],
	suggesting: false,
	soughtMod: undefined,
});
