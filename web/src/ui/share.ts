import { effect } from "@preact/signals-core";
import type { State } from "../core/api.gen.ts";
import { copyText } from "./copy.ts";
import type { Core } from "./core.ts";
import { clearNotices, report, showNote } from "./notices.ts";

/** Assets lie one folder below the site's root, whatever its base path. */
export const siteURL = (route: string): URL => new URL(`../${route}`, import.meta.url);

export async function linkTo(core: Core, route: string, state: State): Promise<string> {
	return `${siteURL(route)}#${await core.call("writeLink", state)}`;
}

export async function copyLink(core: Core, route: string, state: State): Promise<void> {
	if (![state.text, state.definition, state.contents].some((text) => text?.trim())) {
		showNote("There is nothing to share yet. Type something first.");
		return;
	}
	await copyText(await linkTo(core, route, state), "the link");
}

/**
 * Opens the link in the address bar, now and whenever another is pasted there. Resolves to whether one opened.
 * The first is dropped if the user has typed while the core was loading.
 */
export function followLinks(core: Core, open: (link: State) => unknown, typed = () => false): Promise<boolean> {
	const follow = async (outdated: () => boolean) => {
		const { hash } = location;
		if (!hash.startsWith("#v=")) return false;
		try {
			const link = await core.call("readLink", hash);
			if (location.hash === hash && !outdated()) await open(link);
			return true;
		} catch (error) {
			report(error);
			return false;
		}
	};
	addEventListener("hashchange", () => {
		clearNotices();
		void follow(() => false);
	});
	return follow(typed);
}

/** Writes the address bar from the state, whenever link gives one. Browsers limit how often it may change. */
export function keepInAddress(core: Core, link: () => State | undefined): void {
	effect(() => {
		const state = link();
		if (!state) return;
		const before = location.hash;
		let outdated = false;
		const timer = setTimeout(async () => {
			// Text too long for a link leaves a bare address; "Copy link" says why.
			const fragment = await core.call("writeLink", state).catch(() => "");
			if (outdated || location.hash !== before) return;
			history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname);
		}, 300);
		return () => {
			outdated = true;
			clearTimeout(timer);
		};
	});
}
