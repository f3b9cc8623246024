/** Set by the build: each asset's name, such as "worker.js", to its hashed file name. */
declare const ASSETS: Record<string, string>;

/** A list of names that the site's host supplies. core/internal/hostedlists writes these. */
interface HostedList {
	id: string;
	kind: "hashes" | "labels";
	title: string;
	/** The titles of the games that it is for. */
	games: string[];
	licence: string;
	licenceLink: string;
	/** The name of the host's file. */
	name: string;
	version: string;
	digest: string;
	size: number;
	/** The files to join, from the site's root. */
	parts: string[];
}

/** Set by the build, and empty unless it was given lists. */
declare const HOSTED_LISTS: HostedList[];
