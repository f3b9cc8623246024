import { effect } from "@preact/signals-core";
import type { State as Link } from "../core/api.gen.ts";
import { showOutcome } from "../playground/outcome.ts";
import { type Drafts, warnWhileUnsaved } from "../storage/drafts.ts";
import { Answer } from "../ui/answer.ts";
import type { Core } from "../ui/core.ts";
import { make, slot } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";
import { copyLink, linkTo, plainLinkTo } from "../ui/share.ts";
import { bind, createState, type State } from "../ui/state.ts";

interface Example {
	/** All that the example says, as its link would. */
	link: Link;
	awake: boolean;
}

type Field = HTMLTextAreaElement | HTMLSelectElement;

interface Setting {
	core: Core;
	/** Where edits are kept, if they are. */
	edits?: Drafts<Link>;
	/** True if the example has no printed result. Any other starts no worker until it is touched. */
	atOnce?: boolean;
}

function printedValue(field: Field): string {
	if (field instanceof HTMLTextAreaElement) return field.defaultValue;
	return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

/** Makes a printed example editable, resettable and shareable. */
export function wake(form: HTMLFormElement, { core, edits, atOnce = false }: Setting): void {
	const { system } = form.dataset;
	const route = system ? "playground/" : "hash/";
	const fields = [...form.querySelectorAll<Field>("textarea[data-slot], select[data-slot]")];
	const nameOf = (field: Field) => field.dataset.slot as keyof Link;
	const linkOf = (read: (field: Field) => string): Link => ({
		system,
		...Object.fromEntries(fields.map((field) => [nameOf(field), read(field)])),
	});
	const printed = linkOf(printedValue);
	const open = slot(form, "open", HTMLAnchorElement);
	// The printed link holds all of the example, so an edit is never shown in one that the manual has since changed.
	const id = location.pathname + open.hash;
	const isEdited = (link: Link) => fields.some((field) => link[nameOf(field)] !== printed[nameOf(field)]);
	// The fields may have been typed in before this script arrived.
	const typed = linkOf((field) => field.value);
	const first = isEdited(typed) ? typed : (edits?.get(id)?.value ?? printed);
	const state = createState<Example>({ link: first, awake: atOnce || isEdited(first) });
	const change = (changes: Link) => state.set({ link: { ...state.link, ...changes }, awake: true });
	let unsaved = false;
	effect(() => {
		const edited = isEdited(state.link);
		slot(form, "edited").hidden = !edited;
		if (!edited) edits?.remove(id);
		unsaved = edited && !!edits && !edits.save(id, state.link);
	});
	warnWhileUnsaved(() => unsaved);

	// A game's lists are drawn with its outcome.
	for (const field of fields.filter((each) => !system || each instanceof HTMLTextAreaElement)) {
		const read = () => state.link[nameOf(field)] ?? "";
		bind(field, read, (value) => change({ [nameOf(field)]: value }));
		if (field instanceof HTMLTextAreaElement) {
			effect(() => {
				if (state.awake) field.rows = Math.min(30, read().split("\n").length);
			});
		}
	}
	if (system) {
		const blank = { system, definition: "", contents: "", show: "", from: "" };
		showOutcome(core, form, { scenario: () => (state.awake ? { ...blank, ...state.link } : undefined), change });
	} else {
		showHashes(core, form, state);
	}
	const address = Answer.to({
		question: () => (state.awake ? state.link : undefined),
		ask: (link) => linkTo(core, route, link),
	});
	effect(() => {
		if (!state.awake) return;
		// The core's link is shorter, but it is out of date until the core has answered.
		open.href = (!address.waiting && !address.stopped && address.value) || plainLinkTo(route, state.link);
	});

	for (const event of ["pointerenter", "focusin"]) form.addEventListener(event, () => state.set({ awake: true }));
	form.onreset = (event) => {
		event.preventDefault();
		state.set({ link: printed });
	};
	slot(form, "share").onclick = () => copyLink(core, route, state.link).catch(report);
}

function showHashes(core: Core, form: HTMLFormElement, state: State<Example>): void {
	const hashed = Answer.to({
		question: () => (state.awake ? { text: "", rule: "", ...state.link, line: 0 } : undefined),
		ask: (request, options) => core.call("hash", request, options),
	});
	effect(() => {
		if (!hashed.value) return;
		const rows = hashed.value.lines.map(({ id, text, malformed }) => {
			const row = make("example-hash", { id, text });
			slot(row, "malformed").hidden = !malformed;
			return row;
		});
		slot(form, "hashes").replaceChildren(...rows);
	});
}
