// Two copies of a resource, and how they differ.
import { effect, untracked } from "@preact/signals-core";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import type { Session } from "../session.ts";
import { drawSoundPair } from "../sounds/pair.ts";
import { drawChange } from "./change-rows.ts";
import type { Showing } from "./drawer.ts";
import { drawModel } from "./model.ts";
import { paintSize } from "./pixels.ts";
import { makeSlider } from "./slider.ts";

/** A list that is no longer than this has no search field. */
const fewChanges = 8;

export function setUpSideBySide(session: Session): void {
	const { state, core } = session;
	const dialog = byId("side-by-side", HTMLDialogElement);
	const search = slot(dialog, "search", HTMLInputElement);
	const close = () => state.set({ pair: undefined });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	slot(dialog, "further").onclick = () => state.set({ furtherChanges: state.furtherChanges + 1 });
	bind(
		search,
		() => state.changeSearch,
		(changeSearch) => state.set({ changeSearch }),
	);
	const changes = Answer.to({
		label: "Comparing two copies",
		question: () => state.pair && { ...state.pair, text: state.changeSearch, further: state.furtherChanges },
		ask: (request, options) => core.call("changes", request, options),
	});
	effect(() => {
		const page = changes.value;
		if (changes.stopped) queueMicrotask(close);
		if (!page) return dialog.close();
		const { title, summary, olderName, newerName, more } = page;
		fill(dialog, { title, summary, olderName, newerName, more });
		search.hidden = page.total <= fewChanges;
		slot(dialog, "changes").replaceChildren(...page.changes.map((change) => drawChange(session, change)));
		if (!dialog.open) dialog.showModal();
	});

	const views = Answer.to({
		question: () => (changes.stopped ? undefined : state.pair),
		ask: ({ older, newer }, options) =>
			Promise.all(
				[older, newer].map(async (subject) => ({ subject, inside: await core.call("view", subject, options) })),
			),
	});
	effect(() => {
		const place = fill(slot(dialog, "both"), { both: "" });
		const gone = new AbortController();
		const [older, newer] = (views.value ?? []).map((side) => ({ ...side, session, gone: gone.signal }));
		if (older && newer && older.inside.kind === newer.inside.kind)
			untracked(() => place.append(...drawBoth(older, newer)));
		return () => gone.abort();
	});
}

/** Draws models, sounds and pictures side by side. For other kinds the list of changes is enough. */
function drawBoth(older: Showing, newer: Showing): HTMLElement[] {
	if (newer.inside.kind === "model") return [drawModel(older), drawModel(newer)];
	if (newer.inside.kind === "sounds") return [drawSoundPair(older, newer)];
	return newer.inside.kind === "image" ? [drawSlider(older, newer)] : [];
}

function drawSlider(older: Showing, newer: Showing): HTMLElement {
	const element = makeSlider(newer.inside.sizes[0]);
	for (const [name, side] of Object.entries({ older, newer })) {
		void paintSize(side, element, slot(element, name, HTMLCanvasElement), { index: 0, channels: side.inside.channels });
	}
	return element;
}
