import { effect } from "@preact/signals-core";
import { copyText } from "../../ui/copy.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { report } from "../../ui/notices.ts";
import { linkTo } from "../../ui/share.ts";
import type { Session } from "../session.ts";

/** "Share this resource's story": shows what the link holds before it is copied. */
export function setUpStory(session: Session): void {
	const dialog = byId("story", HTMLDialogElement);
	const link = slot(dialog, "open", HTMLAnchorElement);
	const show = async () => {
		const detail = await session.detail.settled();
		if (!detail) return;
		const story = await session.core.call("story", detail.choice);
		link.href = await linkTo(session.core, "playground/", story);
		const from = story.from ? `Seen from ${story.from}` : "";
		fill(dialog, { text: [story.definition, story.contents, from].filter(Boolean).join("\n") });
		session.state.set({ sharing: true });
	};
	const close = () => session.state.set({ sharing: false });
	effect(() => (session.state.sharing ? dialog.showModal() : dialog.close()));
	dialog.oncancel = close;
	byId("share-story").onclick = () => show().catch(report);
	slot(dialog, "close").onclick = close;
	slot(dialog, "copy").onclick = () => {
		close();
		void copyText(link.href, "the link");
	};
}
