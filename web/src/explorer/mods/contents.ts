// "What does this mod change?"
import { effect } from "@preact/signals-core";
import type { ResourceChanges, Subject } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Cancelled } from "../../ui/core.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { drawResource } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { drawChange, offerPair } from "../viewer/change-rows.ts";
import { paint } from "../viewer/pixels.ts";
import type { NamedMod } from "./state.ts";

export function setUpModContents(session: Session): void {
	const { state, core } = session;
	const dialog = byId("mod-contents", HTMLDialogElement);
	const close = () => state.set({ modShown: undefined });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	const contents = Answer.to({
		label: "Looking inside the mod",
		question: () => state.modShown,
		async ask(request, options) {
			return { request, ...(await core.call("modContents", { mod: request.mod, page: request.page }, options)) };
		},
	});
	effect(() => {
		if (contents.stopped) queueMicrotask(close);
		if (!contents.value) return dialog.close();
		const { request, summary, resources, range, last } = contents.value;
		fill(dialog, { title: `What ${request.name} changes`, summary, range });
		const gone = new AbortController();
		const items = resources.map((resource) => drawChanged(session, request, resource, gone.signal));
		slot(dialog, "list").replaceChildren(...items);
		slot(dialog, "pages").hidden = !range;
		for (const [name, step] of Object.entries({ previous: -1, next: 1 })) {
			const button = slot(dialog, name, HTMLButtonElement);
			button.disabled = step < 0 ? request.page === 0 : last;
			button.onclick = () => state.set({ modShown: { ...request, page: request.page + step } });
		}
		if (!dialog.open) dialog.showModal();
		slot(dialog, "body").scrollTop = 0;
		return () => gone.abort();
	});
}

function drawChanged(session: Session, { mod, name }: NamedMod, resource: ResourceChanges, gone: AbortSignal) {
	const { listed, what, changes, total, own, pair, isPicture } = resource;
	const all = total > changes.length ? `Show all ${formatCount(total)} changes` : "";
	const item = fill(drawResource(session, "changed-resource", listed), { what, all });
	slot(item, "all").onclick = () =>
		session.state.set({ changesShown: { mod, name, resource: listed }, changeSearch: "", furtherChanges: 0 });
	slot(item, "changes").append(...changes.map((change) => drawChange(session, change)));
	offerPair(session, slot(item, "pair"), pair);
	if (isPicture && pair) slot(item, "pictures").append(drawThumbnail(session, pair.older, "Before", gone));
	if (isPicture && own) slot(item, "pictures").append(drawThumbnail(session, own, "After", gone));
	return item;
}

function drawThumbnail({ core }: Session, subject: Subject, caption: string, gone: AbortSignal): HTMLElement {
	const figure = make("changed-picture", { caption });
	const canvas = slot(figure, "canvas", HTMLCanvasElement);
	canvas.ariaLabel = caption;
	core
		.produce("thumbnail", subject, { signal: gone })
		.then((pixels) => paint(canvas, pixels, gone))
		.catch((error: unknown) => {
			if (!(error instanceof Cancelled)) fill(figure, { caption: `${caption}: it cannot be shown.` });
		});
	return figure;
}
