import type { Error as Fault } from "../core/api.gen.ts";
import { Cancelled, Failure } from "./core.ts";
import { byId, make, slot } from "./dom.ts";

const mostShown = 20;

function show(tone: "error" | "note", texts: Record<string, string>): HTMLElement {
	const notice = make("notice", texts);
	notice.dataset.tone = tone;
	slot(notice, "dismiss").onclick = () => notice.remove();
	const area = byId("notices");
	if (![...area.children].some((other) => other.textContent === notice.textContent)) area.append(notice);
	return notice;
}

export function showFaults(faults: Fault[]): void {
	for (const { file, cause, fix } of faults.slice(0, mostShown)) {
		show("error", { file, cause: `${file ? cause : cause.charAt(0).toUpperCase() + cause.slice(1)}.`, fix });
	}
	if (faults.length > mostShown) showNote(`${faults.length - mostShown} more files could not be used.`);
}

interface Action {
	label: string;
	run(): void;
	/** The offer stands until it is answered. */
	standing?: boolean;
}

/** Shows a note, with a button if there is something to do about it. */
export function showNote(text: string, action?: Action): void {
	const notice = show("note", { cause: text, action: action?.label ?? "" });
	notice.toggleAttribute("data-standing", !!action?.standing);
	slot(notice, "action").onclick = () => {
		notice.remove();
		action?.run();
	};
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
	faults.map(({ file, cause, fix }) => `${lead || file}: ${cause}. ${fix}`).join(" ");

export function showWarnings(warnings: string[]): void {
	for (const warning of warnings.slice(0, mostShown)) showNote(warning);
	if (warnings.length > mostShown) showNote(`There are ${warnings.length - mostShown} more warnings.`);
}
