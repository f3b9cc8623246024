// The translation in the browser's storage. Later releases must still read these keys and shapes.
import type { Entry, TextEdit } from "../../core/api.gen.ts";
import { recall, rememberAll } from "../../ui/stored.ts";

/** Small, so that it can be written at each keystroke. */
const recentKey = "translation-1";
/** A Blob of what Go last saved. */
const savedKey = "translation-1/saved";

export interface Recent {
	/** Differs after each write, by which a tab sees that another has made one. */
	stamp: string;
	/** The edits since Go last saved. */
	edits: Entry[];
	/** True if anything may be translated. */
	started: boolean;
}

export const nothingKept: Recent = { stamp: "", edits: [], started: false };

export const recallRecent = (): Promise<Recent | undefined> => recall<Recent>(recentKey);
export const recallSaved = (): Promise<Blob | undefined> => recall<Blob>(savedKey);

/** Resolves to whether it could. */
export function keep(recent: Recent, saved?: Blob): Promise<boolean> {
	const values: [string, unknown][] = [[recentKey, recent]];
	if (saved) values.push([savedKey, saved]);
	return rememberAll(values);
}

/** Other tabs wait while this one reads and then writes. */
export async function alone<T>(change: () => Promise<T>): Promise<T> {
	return navigator.locks ? await navigator.locks.request(recentKey, change) : await change();
}

const typedKey = "translation-1/typed";

/** Keystrokes that are on their way to Go. Only the tab's own storage is written at once. */
export function keepTyped(edits: TextEdit[]): void {
	inTab((storage) => storage.setItem(typedKey, JSON.stringify(edits)));
}

export function recallTyped(): TextEdit[] {
	return inTab((storage) => JSON.parse(storage.getItem(typedKey) ?? "[]")) ?? [];
}

function inTab<T>(use: (storage: Storage) => T): T | undefined {
	try {
		return use(sessionStorage);
	} catch {
		return undefined;
	}
}

/** How the last build was to be made. */
export const orderKey = "translation-1/order";
