import type { State } from "../core/api.gen.ts";
import { copyText } from "./copy.ts";
import type { Core } from "./core.ts";
import { clearNotices, report } from "./notices.ts";

/** Assets lie one folder below the site's root, whatever its base path. */
export const siteURL = (route: string): URL => new URL(`../${route}`, import.meta.url);

export async function linkTo(core: Core, route: string, state: State): Promise<string> {
	return `${siteURL(route)}#${await core.call("writeLink", state)}`;
}

export async function copyLink(core: Core, route: string, state: State): Promise<void> {
	await copyText(await linkTo(core, route, state), "the link");
}

const hasLink = (): boolean => location.hash.startsWith("#v=");

/** Opens the link in the address bar, now and whenever another is pasted there. Resolves to whether one opened. */
export function followLinks(core: Core, open: (state: State) => unknown): Promise<boolean> {
	const follow = async () => {
		if (!hasLink()) return false;
		try {
			await open(await core.call("readLink", location.hash));
			return true;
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

let pending: ReturnType<typeof setTimeout>;

/** Keeps the address bar a link to what is shown. Browsers limit how often it may change. */
export function keepInAddress(core: Core, state: State): void {
	clearTimeout(pending);
	const before = location.hash;
	pending = setTimeout(async () => {
		// Text too long for a link leaves a bare address; "Copy link" says why.
		const fragment = await core.call("writeLink", state).catch(() => "");
		if (location.hash === before) history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname);
	}, 300);
}
