// On every page: starts the service worker and offers its updates, works the skip link, and refuses to be framed.
import type { ToServiceWorker } from "../offline/messages.ts";
import { byId } from "../ui/dom.ts";
import { showNote } from "../ui/notices.ts";

const ask = (worker: ServiceWorker | null, message: ToServiceWorker) => worker?.postMessage(message);

async function register(): Promise<void> {
	const registration = await navigator.serviceWorker.register(new URL("../sw.js", import.meta.url));
	const offerIfWaiting = () => {
		// A first installation also waits for a moment, with nothing to replace.
		if (registration.waiting && registration.active) offerUpdate(registration);
	};
	const watchInstallation = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
	registration.addEventListener("updatefound", watchInstallation);
	watchInstallation();
	offerIfWaiting();
	ask(navigator.serviceWorker.controller, "drop-old-builds");
}

function offerUpdate(registration: ServiceWorkerRegistration): void {
	showNote("A new version of Packice is ready. Reloading closes any files that are open here.", {
		label: "Reload to update",
		standing: true,
		run: () => reloadIntoUpdate(registration),
	});
}

function reloadIntoUpdate({ waiting }: ServiceWorkerRegistration): void {
	// Nothing is waiting if another tab took the update first.
	if (!waiting) location.reload();
	waiting?.addEventListener("statechange", () => location.reload(), { once: true });
	ask(waiting, "take-over");
}

// Following the skip link in the usual way would replace the part of the address that holds what was typed.
byId("skip").onclick = (event) => {
	event.preventDefault();
	byId("main").focus();
};

// Saving the site must not compete with showing it. Where it is refused, as over plain HTTP, the site works online.
addEventListener("load", () => register().catch((error) => console.info("Packice will not work offline:", error)));

// Only /embed/ may be framed, and it does not load this script. A host that ignores _headers cannot forbid the others.
if (top !== self) document.documentElement.hidden = true;
