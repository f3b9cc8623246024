// A sound's waveform, with a slider over it that shows and sets the place.
import { effect } from "@preact/signals-core";
import { fill, slot } from "../../ui/dom.ts";
import { channelsOf } from "./decoding.ts";
import type { Playback } from "./playback.ts";

const columns = 600;

/** The outline of the loudest sample in each column, as an SVG path that runs from 0 to 1 across and -1 to 1 down. */
function outlineOf(audio: AudioBuffer): string {
	// Silence still gets a thin line.
	const peaks = new Float32Array(columns).fill(0.01);
	for (const samples of channelsOf(audio)) {
		for (let column = 0, i = 0; column < columns; column++) {
			let peak = peaks[column] ?? 0;
			for (const end = ((column + 1) * samples.length) / columns; i < end; i++)
				peak = Math.max(peak, Math.abs(samples[i] ?? 0));
			peaks[column] = peak;
		}
	}
	const edge = (side: number) =>
		Array.from(peaks, (peak, column) => `${(column / (columns - 1)).toFixed(4)},${(side * peak).toFixed(3)}`);
	return `M${[...edge(-1), ...edge(1).reverse()].join(" ")}Z`;
}

function clock(seconds: number): string {
	const hundredths = Math.round(seconds * 100);
	return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** Shows a playback, or with none an empty stage. It returns the way to let go of it. */
export function showWaveform(element: HTMLElement, playback: Playback | undefined): () => void {
	const slider = slot(element, "place", HTMLInputElement);
	element.querySelector("path")?.setAttribute("d", playback ? outlineOf(playback.audio) : "");
	element.style.removeProperty("--played");
	fill(element, { time: "" });
	slider.oninput = slider.onkeydown = null;
	if (!playback) return () => {};

	const { duration } = playback.audio;
	slider.max = String(duration);
	slider.oninput = () => playback.seek(slider.valueAsNumber);
	slider.onkeydown = (event) => {
		const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
		if (!direction || event.altKey) return;
		event.preventDefault();
		playback.seek(playback.position + (direction * duration) / 10);
	};
	return effect(() => {
		let frame = 0;
		const draw = () => {
			const { position } = playback;
			slider.valueAsNumber = position;
			slider.ariaValueText = `${position.toFixed(1)} of ${duration.toFixed(1)} seconds`;
			element.style.setProperty("--played", `${(100 * position) / duration}%`);
			fill(element, { time: `${clock(position)} / ${clock(duration)}` });
			if (playback.playing.value) frame = requestAnimationFrame(draw);
		};
		draw();
		return () => cancelAnimationFrame(frame);
	});
}
