export interface UnsavedEdit {
	name: string;
	/** The file as it was opened. */
	bytes: Blob;
	text: string;
	key: string;
}
