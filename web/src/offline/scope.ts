declare const self: ServiceWorkerGlobalScope;

export const worker = self;

/** The address of the site's root. */
export const scope = worker.registration.scope;

// Sites on GitHub Pages share an origin, and so its caches. No URL holds a space, so no other scope has this prefix.
export const cachePrefix = `packice ${scope} `;

export async function ownCaches(): Promise<string[]> {
	return (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
}
