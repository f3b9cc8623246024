// What the user is typing.

import { randomID } from "./ids.ts";
import { type Lifetime, useWebStorage } from "./immediate.ts";

interface Stored<Value> {
	/** When it was last saved, in milliseconds since 1970. */
	saved: number;
	value: Value;
}

export interface Draft<Value> extends Stored<Value> {
	id: string;
}

/** A set of drafts, each stored as JSON under the key "NAME/ID". Later releases must still read these. */
export class Drafts<Value> {
	readonly #prefix: string;

	constructor(
		name: string,
		private readonly lifetime: Lifetime,
	) {
		this.#prefix = `${name}/`;
	}

	#attempt<T>(use: (storage: Storage) => T): T | undefined {
		return useWebStorage(this.lifetime, use);
	}

	get(id: string): Draft<Value> | undefined {
		const stored = this.#attempt((from): Stored<Value> | null => JSON.parse(from.getItem(this.#prefix + id) ?? "null"));
		return stored ? { ...stored, id } : undefined;
	}

	/** All of them, the newest first. */
	all(): Draft<Value>[] {
		const keys = this.#attempt((from) => Object.keys(from)) ?? [];
		return keys
			.filter((key) => key.startsWith(this.#prefix))
			.flatMap((key) => this.get(key.slice(this.#prefix.length)) ?? [])
			.sort((a, b) => b.saved - a.saved);
	}

	/** Returns undefined if the browser would not store it. */
	save(id: string, value: Value): Draft<Value> | undefined {
		return this.#attempt((into) => {
			const stored: Stored<Value> = { saved: Date.now(), value };
			into.setItem(this.#prefix + id, JSON.stringify(stored));
			return { ...stored, id };
		});
	}

	/** Saves a value over the draft that it was edited from, or as a new one. It suits only storage that is one tab's. */
	revise(old: Draft<Value> | undefined, value: Value): Draft<Value> | undefined {
		return this.save(old?.id ?? randomID(), value);
	}

	remove(id: string): void {
		this.#attempt((from) => from.removeItem(this.#prefix + id));
	}
}

/**
 * Carries history.state, which says what draft is shown, over a reload. Chromium drops it if the address changes while
 * the reload is under way, as it does soon after a keystroke. It travels in the tab's storage, under the key "NAME".
 */
export function keepEntryThroughReload(name: string): void {
	useWebStorage("tab", (storage) => {
		const left = storage.getItem(name);
		storage.removeItem(name);
		const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
		if (left && visit?.type === "reload") history.replaceState(history.state ?? JSON.parse(left), "");
	});
	addEventListener("pagehide", () => useWebStorage("tab", (into) => into.setItem(name, JSON.stringify(history.state))));
}

/** Makes the browser ask before the page is left, for as long as something typed could not be stored. */
export function warnWhileUnsaved(unsaved: () => boolean): void {
	addEventListener("beforeunload", (event) => {
		if (unsaved()) event.preventDefault();
	});
}
