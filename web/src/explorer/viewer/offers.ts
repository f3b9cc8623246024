// The buttons above a node's fields, and the small form that each opens.
import type { Offer } from "../../core/api.gen.ts";
import { Drafts } from "../../storage/drafts.ts";
import { keys } from "../../storage/keys.ts";
import { fill, make, replaceButtons, slot } from "../../ui/dom.ts";
import { captioned, drawControl, focusIn } from "./controls.ts";
import type { Acting } from "./inputs.ts";

/** JSON that has been typed and not yet applied. It outlasts a look at another node, and a reload. */
const unapplied = new Drafts<string>(keys.unappliedJSON, "tab");

/** Opens a node's JSON again if the user had left it unfinished. */
export function resumeJSON(place: HTMLElement, offers: Offer[], acting: Acting): void {
	const offer = offers.find(({ kind, refused }) => kind === "json" && !refused);
	if (offer && unapplied.get(acting.id)) ask(place, offer, acting);
}

/** offered gives the offers as they are once all changes have been made. */
export function drawOffers(place: HTMLElement, offers: Offer[], acting: Acting, offered: () => Promise<Offer[]>): void {
	const list = slot(place, "offers");
	const press = async (kind: string) => {
		const offer = (await offered()).find((each) => each.kind === kind);
		fill(place, { refusal: offer?.refused ? (offer.note ?? "") : "", asking: "" });
		if (!offer || offer.refused) return;
		if (offer.controls || offer.note) focusIn(ask(place, offer, acting));
		else fill(place, { refusal: await acting.act(kind, "") });
	};
	// Buttons that stay the same are left alone, or a click that also finishes a value would be lost.
	const old = new Map([...list.querySelectorAll("button")].map((button) => [button.value, button]));
	if (String([...old.keys()]) === String(offers.map(({ kind }) => kind))) {
		for (const [kind, button] of old) button.onclick = () => press(kind);
		return;
	}
	const draw = ({ kind, label }: Offer) =>
		Object.assign(old.get(kind) ?? make("draft-button", { label }), { value: kind, onclick: () => press(kind) });
	replaceButtons(list, offers.map(draw));
}

function ask(place: HTMLElement, { kind, label, note = "", controls = [] }: Offer, acting: Acting): HTMLElement {
	const form = make("draft-asking", { label: kind === "json" ? "Apply" : label, note });
	form.ariaLabel = label;
	const keep = (text: string) => unapplied.save(acting.id, text);
	const drawn = controls.map((given) => {
		const control = { ...given, text: (kind === "json" && unapplied.get(acting.id)?.value) || given.text };
		const each = drawControl(control, control.name ?? "JSON", { commit() {}, suggest: acting.suggest, keep });
		slot(form, "controls").append(control.name ? captioned(control.name, each) : each.element);
		return each;
	});
	const close = () => {
		if (form.contains(document.activeElement)) place.querySelector<HTMLElement>(`button[value="${kind}"]`)?.focus();
		if (kind === "json") unapplied.remove(acting.id);
		form.remove();
	};
	slot(form, "cancel").onclick = close;
	form.onkeydown = (event) => {
		if (event.key !== "Escape") return;
		event.preventDefault();
		// One key does not throw away a long text.
		if (!form.querySelector(".code")) close();
	};
	form.onsubmit = async (event) => {
		event.preventDefault();
		if (form.ariaBusy === "true") return;
		form.ariaBusy = "true";
		const entered = drawn.map((each) => each.read());
		const problem = await acting.act(kind, "", entered);
		form.ariaBusy = "false";
		if (problem) fill(form, { problem });
		else close();
	};
	slot(place, "asking").append(form);
	return form;
}
