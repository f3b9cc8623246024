// Shows a picture beside the texture that it replaces, while it is encoded and after.
import { effect } from "@preact/signals-core";
import type { GivenPicture, PlannedPicture } from "../../core/api.gen.ts";
import { Cancelled, Failure } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen, takePictureDrops } from "../../ui/drop.ts";
import { runJob } from "../../ui/job.ts";
import { describe, report, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";
import { editItem } from "../build/items.ts";
import type { Session } from "../session.ts";
import { noDialogs } from "../state.ts";
import type { Showing } from "../viewer/drawer.ts";
import { Comparison } from "./comparison.ts";
import { makeTexture, sizeOf } from "./making.ts";

/** One try at putting a picture in the place of a copy. */
interface Attempt {
	old: Showing;
	file: File;
	scale: boolean;
}

const fresh = { phase: "working", status: "", note: "", refusal: "", scale: "" };

/** The phase is working, done or stopped. scale is the label of the offer to scale the picture, or "". */
const view = createState({ ...fresh, attempt: undefined as Attempt | undefined });

/** The copy that the file input is choosing a picture for. */
let choosingFor: Showing | undefined;

export function choosePicture(old: Showing): void {
	choosingFor = old;
	byId("picture-file").click();
}

/** A copy in the game is replaced in every partition that loads one. */
export function targetOf({ subject, inside }: Showing): GivenPicture["target"] {
	return { id: inside.replaceable ?? "", partition: subject.in === "project" ? subject.partition : undefined };
}

export function setUpPictureChange(session: Session): void {
	const { state } = session;
	const dialog = byId("picture-change", HTMLDialogElement);
	const again = (change: Partial<Attempt>) => view.attempt && replacePicture({ ...view.attempt, ...change });
	acceptChosen("picture-file", async ([first]) => {
		if (choosingFor && first) replacePicture({ old: choosingFor, file: first.file, scale: false });
	});
	takePictureDrops(dialog, (file) => again({ file, scale: false }));
	slot(dialog, "close").onclick = () => dialog.close();
	slot(dialog, "scale").onclick = () => again({ scale: true });
	slot(dialog, "another").onclick = () => view.attempt && choosePicture(view.attempt.old);
	slot(dialog, "build").onclick = () => {
		dialog.close();
		state.set({ ...noDialogs, tab: "build" });
	};
	slot(dialog, "revert").onclick = () => {
		dialog.close();
		if (view.attempt) editItem(session, { kind: "remove", ...targetOf(view.attempt.old) }).catch(report);
	};
	effect(() => {
		const { phase, status, note, refusal, scale } = view;
		const hadFocus = dialog.contains(document.activeElement);
		fill(dialog, { status, note, refusal, scale });
		for (const name of ["bar", "cancel"]) slot(dialog, name).hidden = phase !== "working";
		for (const name of ["build", "revert"]) slot(dialog, name).hidden = phase !== "done";
		if (hadFocus && !document.activeElement?.checkVisibility()) slot(dialog, "close").focus();
	});
	effect(() => {
		// Whatever is opened, and wherever Back leads, the texture may no longer be there.
		if (state.drops && state.tab) dialog.close();
	});
}

/** Stops the last attempt, if the next is for the same resource. */
let stopLast: (old: Showing) => void = () => undefined;

/** Closing the dialog does not stop the encoding. What comes of it is then said in a notice. */
export function replacePicture(attempt: Attempt): void {
	const { old, file, scale } = attempt;
	const { session } = old;
	const dialog = byId("picture-change", HTMLDialogElement);
	const picture = { path: file.name, target: targetOf(old) };
	const stop = new AbortController();
	let isSuperseded = false;
	stopLast(old);
	stopLast = (next) => {
		isSuperseded = targetOf(next).id === picture.target.id;
		if (isSuperseded) stop.abort();
	};
	const isShown = () => dialog.open && view.attempt === attempt;
	const show = (changes: Partial<typeof fresh>) => view.attempt === attempt && view.set(changes);

	view.set({ ...fresh, attempt, status: `Reading ${file.name}…` });
	fill(dialog, { title: `Replace ${picture.target.id}`, after: `After: ${file.name}` });
	slot(dialog, "cancel").onclick = () => stop.abort();
	const bar = slot(dialog, "bar", HTMLProgressElement);
	bar.removeAttribute("value");
	const comparison = new Comparison(old, file);
	slot(dialog, "compared").replaceChildren(comparison.element);
	if (!dialog.open) dialog.showModal();

	const project = session.projects.state.key;
	const making = runJob(`Encoding ${file.name}`, async (job) => {
		// The preview comes sooner if it has the cores to itself.
		await comparison.isDrawn;
		return makeTexture(session, {
			picture,
			file,
			scale,
			project,
			signal: AbortSignal.any([stop.signal, job.signal]),
			onPlanned(planned) {
				show({ status: `Encoding ${sizeOf(planned)} as ${planned.format}…`, note: planned.note });
				return comparison.showPlanned();
			},
			onProgress(done) {
				job.onProgress({ label: `Encoding ${file.name}`, done, total: 1 });
				if (isShown()) bar.value = done;
			},
		});
	});
	const finish = (planned: PlannedPicture) => {
		if (planned.wrongSize) {
			show({ scale: `Scale it to ${sizeOf(planned)}` });
			throw new Failure([planned.wrongSize]);
		}
		const status = `${file.name} is in “${session.projects.state.summary.name}”, as ${sizeOf(planned)} ${planned.format}.`;
		show({ phase: "done", status });
		const { id: name, partition } = picture.target;
		if (isShown()) comparison.showFinished({ name, partition, in: "project" }).catch(report);
		else showNote(`${status} ${planned.note}`);
	};
	making.then(finish).catch((error: unknown) => {
		if (isSuperseded && error instanceof Cancelled) return;
		const cancelled = `The encoding of ${file.name} was cancelled, and the project is as it was.`;
		const refusal = error instanceof Failure ? describe(error) : String(error);
		show({
			phase: "stopped",
			note: "",
			...(error instanceof Cancelled ? { status: cancelled } : { status: "", refusal }),
		});
		if (isShown()) return;
		if (error instanceof Cancelled) showNote(cancelled);
		else report(error);
	});
}
