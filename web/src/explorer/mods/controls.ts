// What the Mods tab's switches, fields and buttons have in common.
import type { ModChange, ModProblem } from "../../core/api.gen.ts";
import { drawAgain, make, slot, updateList } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { offerSharing } from "../sharing.ts";
import { linkSlot } from "../viewer/links.ts";
import { changeWhatIf } from "../what-if.ts";

export const changeMods = (session: Session, change: ModChange): Promise<void> =>
	changeWhatIf(session, change).catch(report);

type Field = HTMLInputElement | HTMLSelectElement;

/** Makes a field change the what-if. If Go refuses, the field goes back to its default. */
export function changeOnInput(session: Session, field: Field, change: () => ModChange): void {
	field.onchange = () =>
		changeWhatIf(session, change()).catch((error: unknown) => {
			reset(field);
			report(error);
		});
}

function reset(field: Field): void {
	if (field instanceof HTMLSelectElement) for (const option of field.options) option.selected = option.defaultSelected;
	else if (field.type === "checkbox") field.checked = field.defaultChecked;
	else field.value = field.defaultValue;
}

/** The remedies are left out, since they come and go. */
const controlsOf = (item: Element) =>
	[...item.querySelectorAll<HTMLElement>("button, input, select")].filter((control) => !control.closest(".findings"));

/** Updates a list, and leaves the focus on the same control of the same item, so that a key can move it again. */
export function updateControls<Item extends { id: string }>(
	list: HTMLElement,
	items: Item[],
	draw: (item: Item) => HTMLElement,
): void {
	const focused = document.activeElement;
	const holder = [...list.querySelectorAll<HTMLElement>(":scope > *")].find((item) => item.contains(focused));
	const place = holder && focused instanceof HTMLElement ? controlsOf(holder).indexOf(focused) : -1;
	updateList(list, items, (item) => {
		const element = draw(item);
		element.dataset.id = item.id;
		element.addEventListener("change", () => drawAgain(element));
		return element;
	});
	const successor = list.children[items.findIndex(({ id }) => id === holder?.dataset.id)];
	if (!successor || document.activeElement === focused) return;
	const controls = controlsOf(successor);
	const control = controls[place];
	(control?.matches(":enabled") ? control : controls.find((other) => other.matches("button:enabled")))?.focus();
}

/** A finding, with a button for each change that may mend it. */
export function drawProblem(session: Session, problem: ModProblem): HTMLElement {
	const card = linkSlot(session, drawFinding(problem), "message", problem.links);
	for (const { text, change } of problem.remedies) {
		const button = make("mod-remedy", { text });
		button.onclick = () => changeMods(session, change);
		slot(card, "actions").append(button);
	}
	offerSharing(session, card, problem);
	return card;
}
