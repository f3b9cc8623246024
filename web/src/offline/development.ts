// What `task dev` serves as sw.js. It removes any saved site from this address, so that a reload shows each edit.
import { ownCaches, worker } from "./scope.ts";

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(removeSavedSite()));

async function removeSavedSite(): Promise<void> {
	const staleTabs = await worker.clients.matchAll({ type: "window" });
	await worker.registration.unregister();
	for (const name of await ownCaches()) await caches.delete(name);
	for (const tab of staleTabs) void tab.navigate(tab.url);
}
