// The saved copies of the site: one cache for each build.
import { cachePrefix, ownCaches, scope } from "./scope.ts";

/** Filled in by build/offline.go. files maps each path to its Subresource Integrity digest. */
declare const BUILD: { id: string; files: Record<string, string> };

const { id, files } = BUILD;
const currentCache = cachePrefix + id;

/** Pages are fetched and kept as x/, since Cloudflare redirects x/index.html there. */
const addressOf = (path: string) => new URL(path.replace(/(^|\/)index\.html$/, "$1"), scope).href;

/** An asset's name holds a hash of its contents, so any copy of it is the right one. */
const isAsset = (path: string) => path.startsWith("assets/");

export const isInBuild = (path: string) => Object.hasOwn(files, path);

export const mayBeSaved = (path: string) => isInBuild(path) || isAsset(path);

export async function findSaved(path: string): Promise<Response | undefined> {
	// A tab left open through an update still asks for the assets of its own build.
	for (const cacheName of isAsset(path) ? await ownCaches() : [currentCache]) {
		const saved = await caches.match(addressOf(path), { cacheName });
		if (saved) return saved;
	}
	return undefined;
}

async function download(path: string, integrity: string): Promise<Response> {
	// The digest refuses an error page, or a file of another build from a host that is halfway through a deployment.
	const response = await fetch(addressOf(path), { integrity, cache: isAsset(path) ? "default" : "no-cache" });
	// Browsers refuse to show a page from a response that is marked as redirected. A copy has no mark.
	const copy = new Response(response.body, { headers: response.headers });
	copy.headers.delete("Vary");
	return copy;
}

/** Saves whatever this build still lacks, so an attempt that was cut short carries on where it stopped. */
export async function saveBuild(): Promise<void> {
	const cache = await caches.open(currentCache);
	await Promise.all(
		Object.entries(files).map(async ([path, integrity]) => {
			if (await cache.match(addressOf(path))) return;
			await cache.put(addressOf(path), (await findSaved(path)) ?? (await download(path, integrity)));
		}),
	);
}

export async function dropOtherBuilds(): Promise<void> {
	for (const name of await ownCaches()) {
		if (name !== currentCache) await caches.delete(name);
	}
}
