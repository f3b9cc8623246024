// The bar that switches the viewer to editing, and says why a copy cannot be edited.
import { computed, effect, type ReadonlySignal } from "@preact/signals-core";
import type { Subject } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { offerStep, undoOrRedo } from "../project/bar.ts";
import type { Session } from "../session.ts";

type Mode = "reading" | "waiting" | "editing";

/** The subject is undefined while the viewer shows nothing that could be edited. */
export function setUpEditBar(session: Session, subject: ReadonlySignal<Subject | undefined>): ReadonlySignal<Mode> {
	const { state, projects } = session;
	const bar = byId("edit-bar");
	const button = byId("edit-inside");
	// Each change would apply the project to the whole game again, so a preview is only for reading.
	const wanted = computed(() => state.viewerEditing && !state.overview?.staged);
	const language = computed(() => state.textQuery.language);
	const answer = Answer.to({
		question: () =>
			subject.value && {
				subject: subject.value,
				language: language.value,
				opens: wanted.value,
				follows: projects.state.changes,
			},
		label: ({ opens }) => (opens ? "Opening the editor" : ""),
		ask: async ({ subject, language, opens }, options) => ({
			subject,
			opens,
			...(await projects.ask("draftStatus", { subject, language, opens }, options)),
		}),
	});
	const status = computed(() => (answer.value?.subject === subject.value ? answer.value : undefined));
	const mode = computed((): Mode => {
		if (!subject.value || !wanted.value) return "reading";
		if (!status.value?.opens) return answer.stopped ? "reading" : "waiting";
		return status.value.offered && !status.value.why ? "editing" : "reading";
	});

	effect(() => {
		if (answer.stopped) state.set({ viewerEditing: false });
	});
	button.onclick = () => state.set({ viewerEditing: !wanted.value, previewing: false });
	offerStep(session, slot(bar, "undo"), "undo");
	offerStep(session, slot(bar, "redo"), "redo");
	byId("viewer").addEventListener("keydown", (event) => {
		const step = undoOrRedo(event);
		const isTyping = event.target instanceof Element && event.target.closest(".asking, [type=search]");
		if (!step || isTyping || mode.value !== "editing") return;
		event.preventDefault();
		slot(bar, step).click();
	});
	slot(bar, "build").onclick = () => session.history.go({ tab: "build" });
	slot(bar, "instead").onclick = () => session.history.go({ choice: status.value?.instead ?? undefined });
	effect(() => {
		const { offered, changed, why = "", instead } = status.value ?? {};
		const isEditing = mode.value === "editing";
		const showsChanges = wanted.value || state.overview?.staged || subject.value?.in === "project";
		const hadFocus = bar.contains(document.activeElement);
		bar.hidden = !offered;
		button.ariaPressed = String(wanted.value);
		slot(bar, "steps").hidden = !isEditing;
		slot(bar, "instead").hidden = !wanted.value || !instead;
		fill(bar, {
			why: wanted.value ? why : "",
			changed: changed && !showsChanges ? "Your project changes this. Press Edit to see your version." : "",
		});
		if (hadFocus && !document.activeElement?.checkVisibility()) byId("viewer").focus({ preventScroll: true });
	});
	return mode;
}
