import { effect } from "@preact/signals-core";
import { byId } from "../ui/dom.ts";
import type { Session } from "./session.ts";

const withNoGame = ["build", "find"];

/** The row of tabs above the explorer. A tab "tab-x" shows the panel "panel-x". */
export function setUpTabs({ state, projects }: Session): void {
	const list = byId("tabs");
	const tabs = [...list.querySelectorAll<HTMLButtonElement>("[role=tab]")];
	for (const tab of tabs) tab.onclick = () => state.set({ tab: tab.value });
	list.onkeydown = ({ key }) => {
		const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
		const offered = tabs.filter((tab) => tab.checkVisibility());
		const next = step && offered.at((offered.findIndex((tab) => tab.value === state.tab) + step) % offered.length);
		if (!next) return;
		next.focus();
		next.click();
	};
	effect(() => {
		const hadFocus = document.activeElement?.closest("[role=tabpanel]");
		const offered = state.overview?.tabs ?? withNoGame;
		for (const tab of tabs) {
			const chosen = tab.value === state.tab;
			tab.hidden =
				!chosen &&
				!offered.includes(tab.value) &&
				!(tab.value === "text" && projects.state.summary.hasLines && state.overview?.system !== "c4");
			tab.ariaSelected = String(chosen);
			tab.tabIndex = chosen ? 0 : -1;
			byId(`panel-${tab.value}`).hidden = !chosen;
		}
		if (hadFocus && !hadFocus.checkVisibility()) byId(`tab-${state.tab}`).focus();
	});
}
