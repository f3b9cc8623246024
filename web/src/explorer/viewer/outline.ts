// A searchable tree, and the fields of its chosen node: entities, strings, JSON, sounds and plain lists.
import { effect, untracked } from "@preact/signals-core";
import type { FieldRow, FieldsPage } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { fill, make, slot } from "../../ui/dom.ts";
import type { State } from "../../ui/state.ts";
import { type Showing, spotIn } from "./drawer.ts";
import { linked } from "./links.ts";
import { withProject } from "./model.ts";
import { paint } from "./pixels.ts";
import { type Browsing, setOpen, setUpBrowsing } from "./tree.ts";

export function drawOutline(showing: Showing): HTMLElement {
	const { session, subject } = showing;
	const element = make("view-outline");
	const state = setUpBrowsing(showing, element, {
		name: "reading",
		ask: (request, options) => session.core.call("outline", request, options),
	});
	const fields = Answer.to({
		question: () => (state.chosen < 0 || state.gone ? undefined : { subject, index: state.chosen }),
		ask: (part, options) => session.core.call("fields", part, options),
	});
	effect(() => {
		const page = fields.value;
		untracked(() => drawFields(showing, slot(element, "fields"), page, state));
	});
	return element;
}

function drawFields(showing: Showing, place: HTMLElement, page: FieldsPage | undefined, state: State<Browsing>): void {
	const hadFocus = place.contains(document.activeElement);
	const { fields = [], label = "", more = "" } = page ?? {};
	const drawn = fields.map((field) => drawField(showing, field, state));
	const lines = fields.flatMap((field, i) => {
		const heading = field.group && field.group !== fields[i - 1]?.group;
		return [...(heading ? [make("field-group", { group: field.group })] : []), drawn[i] ?? ""];
	});
	slot(fill(place, { chosen: label, more }), "list").replaceChildren(...lines);
	place.scrollTop = 0;
	if (hadFocus) place.focus();
	const spot = spotIn(showing);
	const found = spot?.node === state.chosen + 1 ? drawn[(spot.field ?? 0) - 1] : undefined;
	found?.setAttribute("aria-current", "true");
	found?.scrollIntoView({ block: "nearest" });
}

function drawField(showing: Showing, field: FieldRow, state: State<Browsing>): HTMLElement {
	const { session, gone } = showing;
	const { name, type, text, choice, nodes } = field;
	const [node, ...above] = nodes;
	const isLink = node !== undefined || choice;
	const line = make("field", { name, type, text: isLink ? "" : text, link: isLink ? text : "" });
	if (field.links) slot(line, "text").replaceChildren(...linked(session, text, field.links));
	if (field.colour) {
		const swatch = make("field-colour");
		swatch.style.background = field.colour;
		slot(line, "text").before(swatch);
	}
	if (field.picture) {
		const frame = make("field-picture");
		slot(line, "text").before(frame);
		const { picture } = field;
		// A material shows the textures that the project gives it, as its mesh does.
		withProject({ session, subject: picture })
			.then(({ withProject }) => (withProject && !picture.in ? { ...picture, in: "project" } : picture))
			.then((subject) => session.core.produce("thumbnail", subject, { signal: gone }))
			.then((pixels) => paint(slot(frame, "canvas", HTMLCanvasElement), pixels, gone))
			// The field's link leads to the texture, whose viewer says why it cannot be shown.
			.catch(() => fill(frame, { missing: "No picture" }));
	}
	slot(line, "link").onclick = () => {
		if (choice && field.within) return session.showSpot(choice, { key: field.within });
		if (node === undefined) return session.history.go({ tab: "resources", choice: choice ?? undefined });
		const search = line.closest(".outline")?.querySelector("input");
		if (search) search.value = "";
		state.set({ text: "" });
		setOpen(state, above, true, node);
	};
	return line;
}
