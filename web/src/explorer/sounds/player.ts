// The sounds of one copy: a list to choose from, and the chosen one to play and save.
import { effect, type Signal, signal, untracked } from "@preact/signals-core";
import type { Sound, SoundFile } from "../../core/api.gen.ts";
import { Failure } from "../../ui/core.ts";
import { fill, make, slot } from "../../ui/dom.ts";
import { describe, report } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Showing } from "../viewer/drawer.ts";
import { decode, waveOf } from "./decoding.ts";
import { Playback, silence } from "./playback.ts";
import { showWaveform } from "./waveform.ts";

export class Player {
	readonly element = make("view-sounds");
	readonly sounds: Sound[];
	/** The chosen sound once it is decoded, or undefined if it cannot be. */
	#loading: Promise<Playback | undefined> = Promise.resolve(undefined);
	#loaded = signal<Playback | undefined>(undefined);

	/** Two players that share chosen move together. */
	constructor(
		private readonly showing: Showing,
		readonly chosen: Signal<number> = signal(0),
	) {
		const { element } = this;
		this.sounds = showing.inside.sounds ?? [];
		const list = slot(element, "list", HTMLSelectElement);
		list.append(...this.sounds.map(({ title, caption }) => new Option(`${title}: ${caption}`)));
		list.hidden = this.sounds.length < 2;
		list.size = Math.max(2, Math.min(this.sounds.length, 5));
		list.onchange = () => this.choose(list.selectedIndex);
		slot(element, "play").onclick = () => this.toggle();
		element.addEventListener("keydown", (event) => {
			if (event.key !== " " || event.target instanceof HTMLButtonElement) return;
			event.preventDefault();
			this.toggle();
		});
		const effects = [
			effect(() => {
				list.selectedIndex = chosen.value;
				const left = new AbortController();
				untracked(() => this.#show(this.sounds[chosen.value], left.signal));
				return () => left.abort();
			}),
			effect(() => {
				const playback = this.#loaded.value;
				return untracked(() => showWaveform(element, playback));
			}),
			effect(() => {
				fill(element, { play: this.#loaded.value?.playing.value ? "Pause" : "Play" });
			}),
		];
		showing.gone.addEventListener("abort", () => {
			for (const end of effects) end();
		});
	}

	choose(index: number): void {
		this.chosen.value = index;
		void this.play();
	}

	toggle(): void {
		if (this.#loaded.value?.playing.value) silence();
		else void this.play();
	}

	/** Gives false if it was paused or left. A sound that cannot be played is over at once. */
	async play(from?: number): Promise<boolean> {
		const loading = this.#loading;
		const playback = await loading;
		if (loading !== this.#loading || this.showing.gone.aborted) return false;
		if (from !== undefined) playback?.seek(from);
		return playback?.play() ?? true;
	}

	#show(sound: Sound | undefined, left: AbortSignal): void {
		const { element, showing } = this;
		const hadFocus = slot(element, "saves").contains(document.activeElement);
		const caption = this.sounds.length === 1 ? (sound?.caption ?? "") : "";
		fill(element, { caption, trouble: "", saves: "" });
		if (hadFocus) slot(element, "list").focus();
		element.dataset.sound = sound ? "loading" : "none";
		this.#loaded.value = undefined;
		this.#loading = Promise.resolve(undefined);
		if (!sound) return;
		this.#loading = decode(showing.session, showing.subject, sound, left).then(
			(audio) => {
				if (left.aborted) return undefined;
				const playback = new Playback(audio);
				left.addEventListener("abort", () => playback.pause());
				element.dataset.sound = "ready";
				this.#loaded.value = playback;
				return playback;
			},
			(error: unknown) => {
				if (left.aborted) return undefined;
				// The waveform and the Play button are about to be hidden.
				if (element.contains(document.activeElement) && this.sounds.length > 1) slot(element, "list").focus();
				element.dataset.sound = "none";
				this.#explain(error, "It cannot be played");
				return undefined;
			},
		);
		this.#offerFiles(sound);
	}

	#offerFiles(sound: Sound): void {
		const { playable, stored, waveName } = sound;
		const { session, subject } = this.showing;
		const offer = (label: string, name: string, write: Parameters<typeof save<unknown>>[1]) => {
			const button = make("save-as", { label });
			button.ariaLabel = `Save as ${label}`;
			button.onclick = () => save({ name }, write).catch((error) => this.#explain(error, "It cannot be saved"));
			slot(this.element, "saves").append(button);
		};
		const offerFile = ({ label, name, index }: SoundFile) =>
			offer(label, name, (options) => session.core.produce("saveAs", { subject, index }, options));
		if (playable) offerFile(playable);
		if (waveName) {
			offer(".wav", waveName, async ({ signal = this.showing.gone }) => {
				const audio = this.#loaded.value?.audio ?? (await decode(session, subject, sound, signal));
				return { result: true, output: await waveOf(session, audio) };
			});
		}
		if (stored) offerFile(stored);
	}

	/** A notice would lie behind a dialog. */
	#explain(error: unknown, lead: string): void {
		if (error instanceof Failure) fill(this.element, { trouble: describe(error, lead) });
		else report(error);
	}
}
