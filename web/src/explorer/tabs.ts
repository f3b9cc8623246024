import { byId } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";
import type { Session } from "./session.ts";

/** The row of tabs above the explorer. A tab "tab-x" shows the panel "panel-x". */
export function setUpTabs(session: Session): void {
	const list = byId("tabs");
	const tabs = [...list.querySelectorAll<HTMLButtonElement>("[role=tab]")];
	for (const tab of tabs) tab.onclick = () => session.showTab(tab.value);
	list.onkeydown = ({ key }) => {
		const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
		const offered = tabs.filter((tab) => tab.checkVisibility());
		const next = step && offered.at((offered.findIndex((tab) => tab.value === session.tab) + step) % offered.length);
		if (!next) return;
		next.focus();
		next.click();
	};
	session.on("tab", () => {
		const hadFocus = document.activeElement?.closest("[role=tabpanel]");
		for (const tab of tabs) {
			const chosen = tab.value === session.tab;
			tab.ariaSelected = String(chosen);
			tab.tabIndex = chosen ? 0 : -1;
			byId(`panel-${tab.value}`).hidden = !chosen;
			if (chosen && hadFocus && !hadFocus.checkVisibility()) tab.focus();
		}
	});
}

/** Calls refresh when a panel is in view and the game or its names have changed since the last call. */
export function whileShown(session: Session, tab: string, refresh: () => Promise<unknown>): void {
	let stale = true;
	const catchUp = () => {
		if (!stale || session.tab !== tab || !session.overview) return;
		stale = false;
		refresh().catch(report);
	};
	session.on("tab", catchUp);
	for (const change of ["game", "names"] as const) {
		session.on(change, () => {
			stale = true;
			catchUp();
		});
	}
}
