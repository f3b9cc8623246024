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

/** Reports whether there is anything to share, and tells the user if there is not. */
function hasText(state: State): boolean {
	const has = [state.text, state.definition, state.contents].some((text) => text?.trim());
	if (!has) showNote("There is nothing to share yet. Type something first.");
	return has;
}

export async function copyLink(core: Core, route: string, state: State): Promise<void> {
	if (hasText(state)) await copyText(await linkTo(core, route, state), "the link");
}

/** Copies the HTML that shows a game as a live example on another site. */
export async function copyEmbedCode(core: Core, state: State): Promise<void> {
	if (!hasText(state)) return;
	const frame = Object.assign(document.createElement("iframe"), {
		src: await linkTo(core, "embed/", state),
		title: "A Packice example",
		width: "100%",
		height: "640",
		loading: "lazy",
		allow: "clipboard-write",
	});
	await copyText(frame.outerHTML, "the embed code");
}

/**
 * A link for the moments before the core can write one. It is neither compressed nor checked for its length.
 * Package link, in Go, defines the form.
 */
export function plainLinkTo(route: string, state: State): string {
	const pairs = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
	return `${siteURL(route)}#v=1&${pairs}&end`;
}

/** Reads the link in the address bar. If there is one that cannot be read, it says why. */
export async function linkInAddress(core: Core): Promise<State | undefined> {
	if (!location.hash.startsWith("#v=")) return undefined;
	return core.call("readLink", location.hash).catch((error: unknown) => void report(error));
}

/** Opens the link in the address bar, now and whenever another is pasted there. Resolves to whether one opened. */
export function followLinks(core: Core, open: (link: State) => unknown): Promise<boolean> {
	const follow = async () => {
		const { hash } = location;
		const link = await linkInAddress(core);
		try {
			if (link && location.hash === hash) await open(link);
			return !!link;
		} catch (error) {
			report(error);
			return false;
		}
	};
	addEventListener("hashchange", () => {
		clearNotices();
		void follow();
	});
	return follow();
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
			history.replaceState(history.state, "", fragment ? `#${fragment}` : location.pathname);
		}, 300);
		return () => {
			outdated = true;
			clearTimeout(timer);
		};
	});
}
