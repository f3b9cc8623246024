import type { Error as Fault } from "../core/api.gen.ts";
import { Cancelled, Failure } from "./core.ts";
import { byId, fill, make, slot } from "./dom.ts";
import { formatCount } from "./format.ts";

const mostFolded = 200;

type Line = Partial<Record<"file" | "cause" | "fix", string>>;

/** Shows the first line, with the rest folded below it. */
function show(tone: "error" | "note", [first, ...rest]: Line[]): HTMLElement {
	const notice = make("notice", { ...first });
	notice.dataset.tone = tone;
	slot(notice, "dismiss").onclick = () => notice.remove();
	slot(notice, "folded").hidden = rest.length === 0;
	if (rest.length > 0) fill(notice, { count: `${formatCount(rest.length)} more` });
	slot(notice, "rest").append(...rest.slice(0, mostFolded).map((line) => make("notice-line", { ...line })));
	return notice;
}

function append(notice: HTMLElement): void {
	const area = byId("notices");
	// An older notice with the same text is removed, because the new one's buttons act on the newer files.
	for (const other of [...area.children]) if (other.textContent === notice.textContent) other.remove();
	area.append(notice);
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function showFaults(faults: Fault[]): void {
	const lines = faults.map(({ file, cause, fix }) => ({
		file: file && `${file}:`,
		cause: `${file ? cause : capitalised(cause)}.`,
		fix,
	}));
	if (lines.length > 0) append(show("error", lines));
}

/** Shows what one action has to say as one notice. */
export function showNotes(notes: string[]): void {
	if (notes.length > 0)
		append(
			show(
				"note",
				notes.map((cause) => ({ cause })),
			),
		);
}

interface Action {
	label: string;
	run(): unknown;
	/** The offer stands until it is answered. */
	standing?: boolean;
	/** Pressing the button leaves the notice up, for an action that the user may yet cancel. */
	stays?: boolean;
}

/** Shows a note, with a button for each thing that can be done about it. */
export function showNote(text: string, ...actions: Action[]): HTMLElement {
	const notice = show("note", [{ cause: text }]);
	notice.toggleAttribute(
		"data-standing",
		actions.some(({ standing }) => standing),
	);
	for (const { label, run, stays } of actions) {
		const button = make("notice-action", { label });
		button.onclick = () => {
			if (!stays) notice.remove();
			run();
		};
		slot(notice, "actions").append(button);
	}
	append(notice);
	return notice;
}

export function clearNotices(): void {
	for (const notice of byId("notices").querySelectorAll(".notice:not([data-standing])")) notice.remove();
}

/** The end of every promise chain: says what went wrong, unless the user stopped it. */
export function report(error: unknown): void {
	if (error instanceof Failure) showFaults(error.faults);
	else if (!(error instanceof Cancelled)) showFaults([{ file: "", cause: String(error), fix: "Try it again." }]);
}

/** A failure as one text, for a place that shows it in line. */
export const describe = ({ faults }: Failure, lead = ""): string =>
	faults
		.map(({ file, cause, fix }) => `${lead || file ? `${lead || file}: ${cause}` : capitalised(cause)}. ${fix}`)
		.join(" ");
