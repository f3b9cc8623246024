// Projects in the browser's storage. Later releases must still read these shapes.
//
// Each project has a key of its own, and below that, what Go last saved of it and each batch of its files. The record
// under the key itself is small, so that it can be written at each keystroke and read to list the projects.

import type { ProjectSummary } from "../../core/api.gen.ts";
import { forget, recall, recallAll, remember, rememberAll } from "../../storage/database.ts";
import { useWebStorage } from "../../storage/immediate.ts";
import { keys } from "../../storage/keys.ts";

export interface ProjectRecord {
	summary: ProjectSummary;
	/** Differs after each write, by which a tab sees that another has made one. */
	stamp: string;
	/** What has happened since Go last saved the project, as Go wrote it down. */
	changes: string[];
	/** The paths of the files that are known to have changed on disk, by their batches. */
	outdated: Record<string, string[]>;
	/** When it was last opened or changed, in milliseconds since 1970. */
	used: number;
}

/** Copies of the files that were given at one time. Their bytes lie one after another. */
export interface KeptBatch {
	bytes: Blob;
	files: { path: string; size: number }[];
}

const recordKey = (key: string) => `${keys.projects}/${key}`;
const savedKey = (key: string) => `${recordKey(key)}/saved`;
const batchKey = (key: string, batch: string) => `${recordKey(key)}/files/${batch}`;
const builtKey = (key: string) => `${recordKey(key)}/built`;
const referencesKey = (key: string) => `${recordKey(key)}/references`;

export const recallRecord = (key: string) => recall<ProjectRecord>(recordKey(key));
export const recallSaved = (key: string) => recall<Blob>(savedKey(key));
export const recallBatch = (key: string, batch: string) => recall<KeptBatch>(batchKey(key, batch));

export async function recallRecords(): Promise<Map<string, ProjectRecord>> {
	const prefix = recordKey("");
	const found = await recallAll<ProjectRecord>((key) => key.startsWith(prefix) && !key.includes("/", prefix.length));
	return new Map(found.map(([key, record]) => [key.slice(prefix.length), record]));
}

/** Stores all of it or none. Resolves to whether it could. */
export function keep(key: string, record: ProjectRecord, saved?: Blob, batches: [string, KeptBatch][] = []) {
	const values: [string, unknown][] = batches.map(([id, batch]) => [batchKey(key, id), batch]);
	if (saved) values.push([savedKey(key), saved]);
	return rememberAll([...values, [recordKey(key), record]]);
}

export function forgetOtherBatches(key: string, needed: string[]): Promise<void> {
	const prefix = batchKey(key, "");
	return forget((other) => other.startsWith(prefix) && !needed.includes(other.slice(prefix.length)));
}

export const forgetProject = (key: string): Promise<void> =>
	forget((other) => other === recordKey(key) || other.startsWith(`${recordKey(key)}/`));

/** Other tabs wait while this one reads a project and then writes it. */
export async function alone<T>(key: string, change: () => Promise<T>): Promise<T> {
	let isGranted = false;
	try {
		return await navigator.locks.request(recordKey(key), () => {
			isGranted = true;
			return change();
		});
	} catch (error) {
		if (isGranted) throw error;
		// A browser that forbids storing refuses locks too, and a page that is not served securely has none.
		return change();
	}
}

/** The resources that a project's last build changed, as Go listed them. */
export const recallBuilt = async (key: string): Promise<string> => (await recall<string>(builtKey(key))) ?? "";
export const keepBuilt = (key: string, resources: string) => rememberAll([[builtKey(key), resources]]);

/** References that are typed and not yet applied, by an RRID and perhaps a space and a partition. */
export type TypedReferences = Record<string, string>;

export const recallReferences = async (key: string): Promise<TypedReferences> =>
	(await recall<TypedReferences>(referencesKey(key))) ?? {};

/** Changes one, and leaves those that another tab has typed. Without a text, it is removed. */
export function keepReferences(key: string, target: string, text?: string): Promise<boolean> {
	return remember<TypedReferences>(referencesKey(key), (old) => {
		const { [target]: _, ...others } = old ?? {};
		return text === undefined ? others : { ...others, [target]: text };
	});
}

/** The project that this tab has open, which a reload returns to. */
export const recallOpen = (): string | undefined =>
	useWebStorage("tab", (storage) => storage.getItem(keys.openProject)) ?? undefined;

export function keepOpen(key: string): void {
	useWebStorage("tab", (storage) => storage.setItem(keys.openProject, key));
}
