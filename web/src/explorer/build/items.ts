// The resources and deletions that the Build tab lists.
import { effect, untracked } from "@preact/signals-core";
import type { DraftItem } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { formatSize } from "../../ui/format.ts";
import { report } from "../../ui/notices.ts";
import { bind } from "../../ui/state.ts";
import type { Session } from "../session.ts";

/** So many need no search. */
const fewItems = 8;

/** What the draft's contents depend on. Building needs no game, but follows one that is open. */
export const draftFollows = ({ state, names }: Session): unknown[] => [
	state.steps,
	state.worker,
	state.overview,
	names.version,
];

export function setUpItems(session: Session, panel: HTMLElement): void {
	const { state, core } = session;
	const search = byId("build-search", HTMLInputElement);
	const list = slot(panel, "items");
	const items = Answer.to({
		wanted: () => state.tab === "build",
		question: () => ({
			request: { text: state.itemSearch, further: state.furtherItems },
			follows: draftFollows(session),
		}),
		ask: ({ request }, options) => core.call("items", request, options),
	});
	bind(
		search,
		() => state.itemSearch,
		(itemSearch) => state.set({ itemSearch }),
	);
	slot(panel, "further").onclick = () => state.set({ furtherItems: state.furtherItems + 1 });
	effect(() => {
		const { total = 0, items: listed = [], more = "" } = items.value ?? {};
		const hadFocus = list.contains(document.activeElement);
		untracked(() => {
			search.hidden = total <= fewItems && !state.itemSearch;
			list.replaceChildren(...listed.map((item) => drawItem(session, item)));
		});
		slot(panel, "none").hidden = total === 0 || listed.length > 0;
		fill(panel, { more });
		if (hadFocus) byId("build-undo").focus();
	});
	// The one file input is told which resource it is choosing for.
	acceptChosen("build-replacement", (files) =>
		session.take({ kind: "replace", id: byId("build-replacement").dataset.id, files: session.core.lend(files) }),
	);
}

/** Makes a step of the references typed for one resource or, with none named, for each. It waits for any step under way. */
export async function applyReferences(session: Session, only?: string): Promise<void> {
	const { state } = session;
	for (const [id, text] of Object.entries(state.references)) {
		if (only && id !== only) continue;
		await session.take({ kind: "references", id, text });
		const { [id]: typed, ...others } = state.references;
		if (typed === text) state.set({ references: others });
	}
	await session.inTurn(async () => undefined);
}

function drawItem(session: Session, item: DraftItem): HTMLElement {
	const { id, name, deletion, type, size, origin } = item;
	const about = deletion ? "" : [name && id, type, formatSize(size), origin].filter(Boolean).join(" · ");
	const element = make("build-item", { name: name || id, deletion: deletion ? "deletes" : "", about });
	for (const action of ["look", "replace", "edit", "delete"]) slot(element, action).hidden = deletion;
	slot(element, "look").onclick = () => session.state.set({ draftShown: id });
	slot(element, "replace").onclick = () => {
		byId("build-replacement").dataset.id = id;
		byId("build-replacement").click();
	};
	slot(element, "delete").onclick = () => session.take({ kind: "delete", id }).catch(report);
	slot(element, "remove").onclick = () => session.take({ kind: deletion ? "undelete" : "remove", id }).catch(report);
	if (!deletion) drawReferences(session, element, item);
	return element;
}

function drawReferences(session: Session, element: HTMLElement, { id, references }: DraftItem): void {
	const { state } = session;
	const text = slot(element, "references", HTMLTextAreaElement);
	const show = (open: boolean) => {
		slot(element, "editing").hidden = !open;
		slot(element, "edit").ariaExpanded = String(open);
	};
	text.value = state.references[id] ?? references;
	text.oninput = () => state.set({ references: { ...state.references, [id]: text.value } });
	show(id in state.references);
	slot(element, "edit").onclick = () => show(!!slot(element, "editing").hidden);
	slot(element, "apply").onclick = () => applyReferences(session, id).then(() => show(false), report);
}
