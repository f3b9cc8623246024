// The translation in the browser's storage. Later releases must still read these shapes.

import type { Entry, TextEdit } from "../../core/api.gen.ts";
import { recall, rememberAll } from "../../storage/database.ts";
import { useWebStorage } from "../../storage/immediate.ts";
import { keys } from "../../storage/keys.ts";

export interface Recent {
	/** Differs after each write, by which a tab sees that another has made one. */
	stamp: string;
	/** The edits since Go last saved. */
	edits: Entry[];
	/** True if anything may be translated. */
	started: boolean;
}

export const nothingKept: Recent = { stamp: "", edits: [], started: false };

export const recallRecent = (): Promise<Recent | undefined> => recall<Recent>(keys.translation);
export const recallSaved = (): Promise<Blob | undefined> => recall<Blob>(keys.savedTranslation);

/** Resolves to whether it could. */
export function keep(recent: Recent, saved?: Blob): Promise<boolean> {
	const values: [string, unknown][] = [[keys.translation, recent]];
	if (saved) values.push([keys.savedTranslation, saved]);
	return rememberAll(values);
}

/** Other tabs wait while this one reads and then writes. */
export async function alone<T>(change: () => Promise<T>): Promise<T> {
	return navigator.locks ? await navigator.locks.request(keys.translation, change) : await change();
}

/** Keystrokes that are on their way to Go. Only the tab's own storage is written at once. */
export function keepTyped(edits: TextEdit[]): void {
	useWebStorage("tab", (storage) => storage.setItem(keys.typedTranslation, JSON.stringify(edits)));
}

export function recallTyped(): TextEdit[] {
	return useWebStorage("tab", (storage) => JSON.parse(storage.getItem(keys.typedTranslation) ?? "[]")) ?? [];
}
