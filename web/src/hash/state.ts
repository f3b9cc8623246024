/** All that the hasher knows. */
export interface Hasher {
	text: string;
	rule: string;
	/** The line to explain, from 0. */
	line: number;
	/** A file of paths, or a paste too long for the box. */
	file: File | undefined;
	/** True if the text is the user's own and not a link's. It is then kept, and the address follows it. */
	edited: boolean;
}
