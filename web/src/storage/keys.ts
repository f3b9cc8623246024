/**
 * Every key under which the page keeps something in the browser. Later releases must still read each of them, with
 * the shape that it has today. The shapes are declared beside the code that uses them.
 */
export const keys = {
	// These are in the database.
	/** Each game's hash list has a key below this one. */
	hashLists: "hash-lists-2",
	/** The one list of an earlier release. It is used until another list of its game takes its place. */
	oldHashList: "hash-list-1",
	addedNames: "added-names-1",
	finds: "finds-1",
	labelLists: "label-lists-1",
	/** Each project has a key below this one, and its parts have keys below that. */
	projects: "projects-1",
	/** The finder's fields and unsaved edits. A draft that an earlier release left here becomes a project. */
	work: "work-1",
	/** Only read, with the keys below it, to make a project of. */
	oldTranslation: "translation-1",
	lastGames: "last-games-2",
	/** Only read, and only while there is nothing under lastGames. */
	lastGame: "last-game-1",

	// These are in web storage. The last five have a key for each pane or draft below them.
	// Under the playground's and the hasher's own keys, a tab carries its place in the history over a reload.
	/** Keystrokes in the translation that are on their way to Go. */
	typedTranslation: "translation-1/typed",
	/** The key of the project that the tab has open. */
	openProject: "open-project-1",
	/** How wide the user has made the explorer's panes. Each has a key below this one. */
	panes: "panes-1",
	/** JSON that is typed in the viewer and not yet applied. */
	unappliedJSON: "unapplied-json-1",
	playground: "playground-1",
	hasher: "hasher-1",
	examples: "examples-1",
} as const;
