// Hearing the chosen subtitle.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals-core";
import type { Choice, TextLine } from "../../core/api.gen.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { describe, report } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { decode } from "../sounds/decoding.ts";
import { Playback } from "../sounds/playback.ts";

export function setUpRecording(session: Session, line: ReadonlySignal<TextLine | null | undefined>): void {
	const pane = byId("text-line");
	const button = slot(pane, "recording");
	// The line is asked for again at each keystroke, which must not stop its recording.
	const chosen = computed(() => line.value?.recording && JSON.stringify(line.value.recording));
	const playback = signal<Playback | undefined>(undefined);
	let left = new AbortController();

	function stop(): void {
		left.abort();
		left = new AbortController();
		playback.peek()?.pause();
	}

	async function play(subject: Choice, signal: AbortSignal): Promise<void> {
		const { sounds: [sound] = [], note } = await session.core.call("view", subject, { signal });
		if (!sound) return void fill(pane, { silent: `The recording cannot be played. ${note}` });
		const audio = await decode(session, subject, sound, signal);
		if (signal.aborted) return;
		playback.value = new Playback(audio);
		await playback.value.play();
	}

	button.onclick = () => {
		const wasPlaying = playback.value?.playing.value;
		stop();
		fill(pane, { silent: "" });
		if (wasPlaying || !line.value?.recording) return;
		play(line.value.recording, left.signal).catch((error: unknown) =>
			error instanceof Failure ? fill(pane, { silent: describe(error, "It cannot be played") }) : report(error),
		);
	};
	byId("panel-text").addEventListener("keydown", (event) => {
		// AltGr, which types letters, comes as Ctrl and Alt together.
		if (event.code !== "KeyP" || !event.altKey || event.ctrlKey || !chosen.value) return;
		event.preventDefault();
		button.click();
	});
	effect(() => {
		button.hidden = !chosen.value;
		fill(pane, { silent: "" });
		return stop;
	});
	effect(() => {
		button.textContent = playback.value?.playing.value ? "Stop" : "Play the recording";
	});
}
