export interface ModsState {
	/** How often "Show more" has been pressed under the list. */
	furtherOverlaps: number;
	/** The mods whose details are showing. */
	openMods: string[];
	/** The suggested order is showing. */
	suggesting: boolean;
	/** The name of a mod that a link leads to, until the list has shown it. */
	soughtMod: string | undefined;
}

export const modsState = (): ModsState => ({
	furtherOverlaps: 0,
	openMods: [],
	suggesting: false,
	soughtMod: undefined,
});
