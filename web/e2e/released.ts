// What release 7e46906 left in the browser's storage, and what it showed and built from that.
//
// The files in released/ were made by building that release's site and using it in Chromium with the made-up samples.
// Its database and session storage were then copied whole. The site was opened once more, and "shown" records what it
// listed and built. Users have such storage, so never change these files to suit a later version.
//
// draft.json, with the sample "modded": a picked resource whose bytes were replaced; the extracted folder of a package;
// another pick; applied references; the folder again with one resource fewer; a ZIP extracted from three packages; two
// typed deletions, one of them removed again; a removed resource; and a folder of 2,001 files, which is too many to
// keep. A patch number, a finder template and one resource's references were typed, and the references not applied.
//
// translation.json, with the sample "contents": lines typed from English and from French; a PO file with one line
// marked as needing work; changed options; and a build. After that one line was added, one changed and one cleared,
// and one was typed just as the page was left.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";

/** A download's name, and what contentsOf gives for it. */
interface Built {
	name: string;
	contents: Record<string, unknown>;
}

export interface ShownDraft {
	items: { name: string; deletion: boolean; about: string; references: string }[];
	warnings: string[];
	template: string;
	/** Saving applies the references that were only typed. */
	built: Built;
}

export interface ShownTranslation {
	progress: string;
	/** The lines with English as the source. */
	lines: { key: string; label: string; translation: string; state: string }[];
	otherLanguages: string;
	built: Built;
}

/** How a fixture writes the values that JSON lacks. A Blob or a File has either text or base64. */
interface Tagged {
	$: "undefined" | "Blob" | "File";
	name: string;
	type: string;
	lastModified: number;
	text?: string;
	base64: string;
}

interface Stored {
	database: Record<string, unknown>;
	session: Record<string, string>;
}

/** Runs in the page. */
async function store({ database, session }: Stored): Promise<void> {
	const revive = (value: unknown): unknown => {
		if (typeof value !== "object" || !value) return value;
		if (Array.isArray(value)) return value.map(revive);
		if (!("$" in value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, revive(each)]));
		const { $: kind, name, type, lastModified, text, base64 } = value as Tagged;
		if (kind === "undefined") return undefined;
		const bytes = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
		return kind === "File" ? new File([bytes], name, { type, lastModified }) : new Blob([bytes], { type });
	};
	const opening = indexedDB.open("packice", 1);
	opening.onupgradeneeded = () => opening.result.createObjectStore("files");
	await new Promise((resolve, reject) => {
		opening.onsuccess = resolve;
		opening.onerror = () => reject(opening.error);
	});
	const writing = opening.result.transaction("files", "readwrite");
	for (const [key, value] of Object.entries(database)) writing.objectStore("files").add(revive(value), key);
	await new Promise((resolve, reject) => {
		writing.oncomplete = resolve;
		writing.onabort = () => reject(writing.error);
	});
	opening.result.close();
	for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
}

/** Fills a new tab's storage from released/NAME.json, and gives what the release showed for it. */
export async function restoreReleased<Shown>(page: Page, name: string): Promise<Shown> {
	const path = join(import.meta.dirname, "released", `${name}.json`);
	const { shown, ...stored }: Stored & { shown: Shown } = JSON.parse(readFileSync(path, "utf8"));
	// The manual reads none of these keys.
	await page.goto("docs/");
	await page.evaluate(store, stored);
	return shown;
}
