// What is inside the chosen copy: in the detail pane, or filling the window.
import { computed, effect, untracked } from "@preact/signals-core";
import type { Inside, Subject } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { describe, report } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";
import { drawSounds, setUpListening } from "../sounds/browsing.ts";
import { drawDraft } from "./draft.ts";
import type { Drawer, Showing } from "./drawer.ts";
import { setUpEditBar } from "./edit-bar.ts";
import { drawModelWithProject, withProject } from "./model.ts";
import { drawOutline } from "./outline.ts";
import { drawPicture } from "./picture.ts";
import { drawText } from "./text.ts";

const drawers: Record<string, Drawer> = {
	text: drawText,
	bytes: ({ inside }) => make("view-bytes", { hex: inside.hex }),
	outline: drawOutline,
	sounds: drawSounds,
	image: drawPicture,
	model: drawModelWithProject,
};

const nothing: Inside = {
	kind: "",
	source: "",
	summary: "",
	note: "",
	hint: "",
	text: "",
	hex: "",
	channels: "",
	sizes: [],
	levels: [],
	files: [],
};

export function setUpViewer(session: Session, home: HTMLElement): void {
	const { core, detail, state, labels } = session;
	const viewer = byId("viewer");
	const subject = computed((): Subject | undefined => {
		if (state.projectShown) return { ...state.projectShown, in: "project" };
		return detail.value?.choice.source ? { ...detail.value.choice } : undefined;
	});
	const answer = Answer.to({
		question: () => {
			// The project's copy is read again after each change, or once the user has finished editing it here.
			const changes = subject.value?.in === "project" && (state.viewerEditing || session.projects.state.changes);
			return subject.value && { subject: subject.value, follows: [labels.version, state.worker, changes] };
		},
		async ask({ subject }, options) {
			await labels.supply();
			if (subject.in === "project") await session.projects.ready();
			const inside = await core.call("view", subject, options).catch((error: unknown) => {
				if (error instanceof Failure) return { ...nothing, note: describe(error) };
				throw error;
			});
			return { subject, inside };
		},
	});
	const mode = setUpEditBar(
		session,
		computed(() => {
			const shown = answer.waiting ? undefined : answer.value;
			return shown && ["text", "outline"].includes(shown.inside.kind) ? shown.subject : undefined;
		}),
	);
	effect(() => {
		home.hidden = !subject.value;
		const waiting = answer.waiting || mode.value === "waiting";
		const isEditing = mode.value === "editing";
		viewer.ariaBusy = String(waiting);
		const shown = waiting ? undefined : answer.value;
		const inside = shown?.inside ?? nothing;
		// While the next is on its way the viewer keeps its height, so that the pane does not jump.
		if (!waiting) viewer.dataset.kind = isEditing ? "outline" : inside.kind;
		const source =
			inside.source && !untracked(() => state.overview?.loose) ? `The copy in ${inside.source}` : "Contents";
		const wasOnLink = slot(viewer, "view").contains(document.activeElement);
		if (wasOnLink) viewer.focus({ preventScroll: true });
		fill(viewer, { view: "", files: "", unsaved: "", source, summary: inside.summary, note: inside.note });
		if (isEditing) fill(viewer, { source: "Your version", summary: "" });
		const named = !state.projectShown && detail.value?.resolution.path;
		fill(byId("detail"), {
			found: inside.hint && !named ? `Its path is not known. Inside, it is called “${inside.hint}”.` : "",
		});
		if (!shown) return;
		byId("enlarge").hidden = !inside.source;
		const gone = new AbortController();
		const showing = { session, ...shown, gone: gone.signal };
		untracked(() => {
			slot(viewer, "view").append((isEditing ? drawDraft : drawers[inside.kind])?.(showing) ?? "");
			if (!isEditing) drawFiles(showing, viewer);
		});
		return () => gone.abort();
	});
	setUpEnlarging(session, viewer, home);
	setUpListening(session, viewer);
}

/** A few forms are a button each, and many are a list. */
function drawFiles(showing: Showing, viewer: HTMLElement): void {
	const { session, inside, gone } = showing;
	const place = slot(viewer, "files");
	// A notice would lie behind the viewer when that fills the window.
	const explain = (error: unknown) =>
		error instanceof Failure && !gone.aborted
			? fill(viewer, { unsaved: describe(error, "It cannot be saved") })
			: report(error);
	const saveAs = (index: number) =>
		save({ name: inside.files[index]?.name ?? "" }, async (options) => {
			// A model is saved with the textures that it is shown with.
			const subject = inside.kind === "model" ? await withProject(showing) : showing.subject;
			return session.core.produce("saveAs", { subject, index }, options);
		}).then(() => fill(viewer, { unsaved: "" }), explain);
	const [only, ...others] = inside.files;
	if (only && others.length === 0) {
		const button = make("save-as", { label: `Save as ${only.label}` });
		button.onclick = () => saveAs(0);
		place.append(button);
	} else if (only) {
		const chooser = make("save-one-of");
		const list = slot(chooser, "forms", HTMLSelectElement);
		list.append(...inside.files.map(({ label }) => new Option(label)));
		slot(chooser, "save").onclick = () => saveAs(list.selectedIndex);
		place.append(chooser);
	}
}

/** The one viewer moves into the dialog and back, so that its search, zoom and turn are kept. */
function setUpEnlarging({ state, detail }: Session, viewer: HTMLElement, home: HTMLElement): void {
	const dialog = byId("enlarged", HTMLDialogElement);
	const close = () => state.set({ enlarged: false, projectShown: undefined });
	byId("enlarge").onclick = () => state.set({ enlarged: true });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	effect(() => {
		const { name = "", path } = detail.value?.resolution ?? {};
		fill(dialog, { title: state.projectShown?.name ?? path ?? name });
		const open = state.enlarged || !!state.projectShown;
		if (open === dialog.open) return;
		(open ? slot(dialog, "body") : home).append(viewer);
		if (open) return dialog.showModal();
		dialog.close();
		// The button that opened it moved with the viewer, so the browser cannot return to it.
		if (document.activeElement === document.body || dialog.contains(document.activeElement)) byId("enlarge").focus();
	});
}
