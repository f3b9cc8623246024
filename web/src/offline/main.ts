// The service worker: answers for the site from its saved copy.
import type { ToServiceWorker } from "./messages.ts";
import { scope, worker } from "./scope.ts";
import { dropOtherBuilds, findSaved, isInBuild, mayBeSaved, saveBuild } from "./store.ts";

worker.addEventListener("install", (event) => event.waitUntil(saveBuild()));

// The first page of the first visit may yet need a lazy chunk.
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
	const message: ToServiceWorker = event.data;
	if (message === "take-over") event.waitUntil(worker.skipWaiting());
	if (message === "drop-old-builds") event.waitUntil(dropUnusedBuilds());
});

worker.addEventListener("fetch", (event) => {
	const { request } = event;
	const url = new URL(request.url);
	const address = url.origin + url.pathname;
	if (request.method !== "GET" || !address.startsWith(scope)) return;
	const path = address.slice(scope.length) + (address.endsWith("/") ? "index.html" : "");
	if (isInBuild(`${path}/index.html`)) {
		// A page's relative URLs only work from an address that ends with a slash.
		event.respondWith(Response.redirect(`${address}/${url.search}${url.hash}`));
	} else if (mayBeSaved(path)) {
		event.respondWith(findSaved(path).then((saved) => saved ?? fetch(request)));
	}
});

/** Any tab but the one that asks may be running an older build, and an update on its way has a newer one. */
async function dropUnusedBuilds(): Promise<void> {
	const tabs = await worker.clients.matchAll({ type: "window" });
	const { installing, waiting } = worker.registration;
	if (tabs.length <= 1 && !installing && !waiting) await dropOtherBuilds();
}
