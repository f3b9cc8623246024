/**
 * Every key under which the page keeps something in the browser. Later releases must still read each of them, with
 * the shape that it has today. The shapes are declared beside the code that uses them.
 */
export const keys = {
	// These are in the database.
	hashList: "hash-list-1",
	addedNames: "added-names-1",
	finds: "finds-1",
	labelLists: "label-lists-1",
	/** Each step's files have a key of their own, below this one. */
	work: "work-1",
	/** The latest edits to the translation. It is small, so that it can be written at each keystroke. */
	translation: "translation-1",
	/** A Blob of the rest of the translation, as Go last saved it. */
	savedTranslation: "translation-1/saved",
	/** How the translation was last to be built. */
	translationOrder: "translation-1/order",
	lastGames: "last-games-2",
	/** Only read, and only while there is nothing under lastGames. */
	lastGame: "last-game-1",

	// These are in web storage. The last three have a key for each draft below them.
	/** Keystrokes in the translation that are on their way to Go. */
	typedTranslation: "translation-1/typed",
	playground: "playground-1",
	hasher: "hasher-1",
	examples: "examples-1",
} as const;
