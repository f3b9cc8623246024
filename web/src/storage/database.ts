// The browser's database. It can be denied, as in a private window, or full; the page then works for the visit.
import { createStore, delMany, get, getMany, keys, setMany, type UseStore, update } from "idb-keyval";

let opened: UseStore | undefined;

function store(): UseStore {
	opened ??= createStore("packice", "files");
	return opened;
}

async function attempt<T>(use: (store: UseStore) => Promise<T>): Promise<T | undefined> {
	try {
		return await use(store());
	} catch {
		return undefined;
	}
}

export const recall = <T>(key: string): Promise<T | undefined> => attempt((from) => get<T>(key, from));

/** The keys and values that are wanted. */
export async function recallAll<T>(wanted: (key: string) => boolean): Promise<[string, T][]> {
	const found = await attempt(async (from) => {
		const names = (await keys<string>(from)).filter(wanted);
		const values = await getMany<T | undefined>(names, from);
		return names.flatMap((name, at): [string, T][] => (values[at] ? [[name, values[at]]] : []));
	});
	return found ?? [];
}

/** Stores what follows from the stored value, which another tab may have changed. Resolves to whether it could. */
export async function remember<T>(key: string, change: (old: T | undefined) => T): Promise<boolean> {
	return !!(await attempt((into) => update(key, change, into).then(() => true)));
}

/** Stores all of the values or none. Resolves to whether it could. */
export async function rememberAll(values: [key: string, value: unknown][]): Promise<boolean> {
	return !!(await attempt((into) => setMany(values, into).then(() => true)));
}

export async function forget(unwanted: (key: string) => boolean): Promise<void> {
	await attempt(async (from) => delMany((await keys<string>(from)).filter(unwanted), from));
}
