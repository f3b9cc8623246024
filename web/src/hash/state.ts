/** All that the hasher knows. */
export interface Hasher {
	text: string;
	rule: string;
	/** The line to explain, from 0. */
	line: number;
	/** A file of paths, or a paste too long for the box. */
	file: File | undefined;
	/** True once the user has changed what a link gave, so that the address follows. */
	edited: boolean;
}
