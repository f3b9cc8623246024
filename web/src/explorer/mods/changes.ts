// All that one mod changes in one resource, however much that is.
import { effect } from "@preact/signals-core";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import { titleOf } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { drawChange } from "../viewer/change-rows.ts";

export function setUpModChanges(session: Session): void {
	const { state, core } = session;
	const dialog = byId("mod-changes", HTMLDialogElement);
	const close = () => state.set({ changesShown: undefined });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	slot(dialog, "further").onclick = () => state.set({ furtherChanges: state.furtherChanges + 1 });
	bind(
		slot(dialog, "search", HTMLInputElement),
		() => state.changeSearch,
		(changeSearch) => state.set({ changeSearch }),
	);
	const answer = Answer.to({
		label: "Looking inside the mod",
		question: () =>
			state.changesShown && { ...state.changesShown, text: state.changeSearch, further: state.furtherChanges },
		ask: async ({ mod, name, resource, text, further }, options) => ({
			title: `What ${name} changes in ${titleOf(resource)}`,
			...(await core.call("modChanges", { mod, name: resource.choice.name, text, further }, options)),
		}),
	});
	effect(() => {
		if (answer.stopped) queueMicrotask(close);
		if (!answer.value) return dialog.close();
		const { title, changes, more } = answer.value;
		fill(dialog, { title, more, none: changes.length > 0 ? "" : "No change matches." });
		slot(dialog, "changes").replaceChildren(...changes.map((change) => drawChange(session, change)));
		if (!dialog.open) dialog.showModal();
	});
}
