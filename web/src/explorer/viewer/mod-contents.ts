// "What does this mod change?"
import { effect } from "@preact/signals-core";
import type { ResourceChanges } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { drawResource } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { drawChange, offerPair } from "./change-rows.ts";

export function setUpModContents(session: Session): void {
	const { state, core, labels } = session;
	const dialog = byId("mod-contents", HTMLDialogElement);
	const close = () => state.set({ modShown: undefined });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	const contents = Answer.to({
		label: "Looking inside the mod",
		question: () => state.modShown,
		async ask(request, options) {
			await labels.supply();
			return { request, ...(await core.call("modContents", request, options)) };
		},
	});
	effect(() => {
		if (contents.stopped) queueMicrotask(close);
		if (!contents.value) return dialog.close();
		const { request, summary, resources, range, last } = contents.value;
		fill(dialog, { title: `What ${request.name} changes`, summary, range });
		slot(dialog, "list").replaceChildren(...resources.map((resource) => drawChanged(session, resource)));
		slot(dialog, "pages").hidden = !range;
		for (const [name, step] of Object.entries({ previous: -1, next: 1 })) {
			const button = slot(dialog, name, HTMLButtonElement);
			button.disabled = step < 0 ? request.page === 0 : last;
			button.onclick = () => state.set({ modShown: { ...request, page: request.page + step } });
		}
		if (!dialog.open) dialog.showModal();
		slot(dialog, "body").scrollTop = 0;
	});
}

function drawChanged(session: Session, { listed, what, changes, folded, more, pair }: ResourceChanges): HTMLElement {
	const item = fill(drawResource(session, "changed-resource", listed), {
		what,
		rest: folded.length > 0 ? "" : more,
		count: more,
	});
	const fold = slot(item, "folded");
	fold.hidden = folded.length === 0;
	fold.ontoggle = () => slot(item, "others").replaceChildren(...folded.map(drawChange));
	slot(item, "name", HTMLButtonElement).disabled = !!session.state.overview?.onlyMods;
	slot(item, "changes").append(...changes.map(drawChange));
	offerPair(session, slot(item, "pair"), pair);
	return item;
}
