// Keeps the hasher's text for as long as the tab is open. Each entry of the browser's history names its own text,
// so a link that is opened replaces nothing: Back returns to what was typed.

import { effect } from "@preact/signals-core";
import { type Draft, Drafts, keepEntryThroughReload, warnWhileUnsaved } from "../storage/drafts.ts";
import { keys } from "../storage/keys.ts";
import type { Core } from "../ui/core.ts";
import { clearNotices } from "../ui/notices.ts";
import { keepInAddress, linkInAddress } from "../ui/share.ts";
import type { State } from "../ui/state.ts";
import type { Hasher } from "./state.ts";

type Typed = Pick<Hasher, "text" | "rule">;

const drafts = new Drafts<Typed>(keys.hasher, "tab");

export function keepTyping(core: Core, state: State<Hasher>): void {
	keepEntryThroughReload(keys.hasher);
	let draft: Draft<Typed> | undefined;
	let unsaved = false;
	const typed = () => (state.edited ? { text: state.text, rule: state.rule } : undefined);

	async function openCurrentEntry(): Promise<void> {
		const { hash } = location;
		draft = drafts.get(history.state?.draft ?? "") ?? (hash ? undefined : drafts.all()[0]);
		if (draft) {
			state.set({ ...draft.value, line: 0, edited: true });
			return;
		}
		state.set({ edited: false });
		const link = await linkInAddress(core);
		// What was typed while the core was loading stays.
		if (link && location.hash === hash && !state.edited) state.set({ text: "", rule: "", ...link, line: 0 });
	}

	if (!state.edited) void openCurrentEntry();
	addEventListener("popstate", () => {
		clearNotices();
		void openCurrentEntry();
	});
	effect(() => {
		const value = typed();
		if (!value) return;
		draft = drafts.revise(draft, value);
		unsaved = !draft;
		if (history.state?.draft !== draft?.id) history.replaceState({ draft: draft?.id }, "");
	});
	warnWhileUnsaved(() => unsaved);
	keepInAddress(core, typed);
}
