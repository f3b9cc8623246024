// The resources and deletions that the Build tab lists.
import type { PlanItem } from "../core/api.gen.ts";
import { byId, make, slot } from "../ui/dom.ts";
import { acceptChosen } from "../ui/drop.ts";
import { formatSize } from "../ui/format.ts";
import { report } from "../ui/notices.ts";
import type { Session } from "./session.ts";

/** The one file input is told which resource it is choosing for. */
export function setUpReplacing(session: Session): void {
	acceptChosen("build-replacement", (files) =>
		session.take({ kind: "replace", id: byId("build-replacement").dataset.id, files: session.core.lend(files) }),
	);
}

/** Makes a step of the references typed for one resource or, with none named, for each. It waits for any step under way. */
export async function applyReferences(session: Session, only?: string): Promise<void> {
	const { state } = session;
	for (const [id, text] of Object.entries(state.references)) {
		if (only && id !== only) continue;
		const { [id]: _, ...others } = state.references;
		await session.take({ kind: "references", id, text });
		state.set({ references: others });
	}
	await session.inTurn(async () => undefined);
}

export function drawItem(session: Session, item: PlanItem): HTMLElement {
	const { id, name, deletion, type, size, origin } = item;
	const about = deletion ? "" : [name && id, type, formatSize(size), origin].filter(Boolean).join(" · ");
	const element = make("build-item", { name: name || id, deletion: deletion ? "deletes" : "", about });
	for (const action of ["replace", "edit", "delete"]) slot(element, action).hidden = deletion;
	slot(element, "replace").onclick = () => {
		byId("build-replacement").dataset.id = id;
		byId("build-replacement").click();
	};
	for (const kind of ["delete", "remove"]) slot(element, kind).onclick = () => session.take({ kind, id }).catch(report);
	if (!deletion) drawReferences(session, element, item);
	return element;
}

function drawReferences(session: Session, element: HTMLElement, { id, references }: PlanItem): void {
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
