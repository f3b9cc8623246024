// Reads what the page has saved, with the command and not with the page.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { madeUp, test } from "./site.ts";

export const packice = <Answer>(...words: string[]): Answer =>
	JSON.parse(execFileSync(madeUp("packice.exe"), [...words, "--json"], { encoding: "utf8" }));

export const newFolder = (): string => mkdtempSync(test.info().outputPath("files-"));

/** Reads the files of a small ZIP that has no comment. */
function readZip(path: string): [path: string, bytes: Buffer][] {
	const zip = readFileSync(path);
	const files: [string, Buffer][] = [];
	const end = zip.length - 22;
	for (let entry = zip.readUInt32LE(end + 16); entry < end; ) {
		const afterName = entry + 46 + zip.readUInt16LE(entry + 28);
		const header = zip.readUInt32LE(entry + 42);
		const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
		const bytes = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
		const deflated = zip.readUInt16LE(entry + 10) !== 0;
		files.push([zip.toString("utf8", entry + 46, afterName), deflated ? inflateRawSync(bytes) : bytes]);
		entry = afterName + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
	}
	return files;
}

export const filesIn = (zip: string): string[] => readZip(zip).map(([path]) => path);

/** Unzipping a build into a game's folder installs it. */
export function unzip(zip: string, folder = newFolder()): string {
	for (const [path, bytes] of readZip(zip)) {
		mkdirSync(dirname(join(folder, path)), { recursive: true });
		writeFileSync(join(folder, path), bytes);
	}
	return folder;
}

/** Describes each file in a ZIP: a package as `packice ls` lists it, JSON as it is, and others by their hash. */
export function contentsOf(zip: string): Record<string, unknown> {
	const folder = unzip(zip);
	const describe = (path: string, bytes: Buffer): unknown => {
		if (path.endsWith(".json")) return JSON.parse(bytes.toString());
		if (path.endsWith(".rpkg")) return packice("ls", "--sha256", join(folder, path));
		return { sha256: createHash("sha256").update(bytes).digest("hex") };
	};
	return Object.fromEntries(readZip(zip).map(([path, bytes]) => [path, describe(path, bytes)]));
}

/** The text of each resource by its ID, or null for a deletion. */
type Patch = Record<string, string | null>;

function readPatch(path: string): Patch {
	const listing = packice<{ deletions: string[]; resources: { id: string; type: string }[] }>("ls", path);
	const patch: Patch = Object.fromEntries(listing.deletions.map((id) => [id, null]));
	const folder = newFolder();
	if (listing.resources.length > 0) packice("extract", path, "-o", folder);
	for (const { id, type } of listing.resources) {
		patch[id] = readFileSync(join(folder, basename(path, ".rpkg"), type, `${id}.${type}`), "utf8");
	}
	return patch;
}

/** The packages of a build, which is a ZIP or one package, by their names without ".rpkg". */
export function patchesIn(build: string): Record<string, Patch> {
	const folder = build.endsWith(".zip") && unzip(build);
	const paths = folder ? filesIn(build).map((path) => join(folder, path)) : [build];
	const packages = paths.filter((path) => path.endsWith(".rpkg"));
	return Object.fromEntries(packages.map((path) => [basename(path, ".rpkg"), readPatch(path)]));
}

/** Every line that a game would show in a language. */
export const linesOf = (game: string, language = "en"): string[] =>
	packice<{ strings: { text: string }[] }>("text", game, "--language", language).strings.map(({ text }) => text);
