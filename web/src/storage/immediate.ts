// Web storage is written at once, unlike the database, so the last keystroke before a reload is kept too.

/** "tab" lasts until the tab is closed, and "browser" until the user removes it. */
export type Lifetime = "tab" | "browser";

/** Returns undefined if the browser denies storage, or has no room left. */
export function useWebStorage<T>(lifetime: Lifetime, use: (storage: Storage) => T): T | undefined {
	try {
		return use(lifetime === "tab" ? sessionStorage : localStorage);
	} catch {
		return undefined;
	}
}
