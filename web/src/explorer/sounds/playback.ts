import { signal } from "@preact/signals-core";

let context: AudioContext | undefined;
let sounding: Playback | undefined;

/** Pauses whatever is playing. */
export const silence = (): void => sounding?.pause();

/** One decoded sound, and the place that it has reached. Only one plays at a time. */
export class Playback {
	readonly playing = signal(false);
	/** Where it was, in seconds, when it was last started, paused or moved. */
	readonly #from = signal(0);
	#run?: { source: AudioBufferSourceNode; since: number };
	#finish?: (reachedEnd: boolean) => void;

	constructor(readonly audio: AudioBuffer) {}

	get position(): number {
		const elapsed = this.#run ? this.#run.source.context.currentTime - this.#run.since : 0;
		return Math.min(this.#from.value + elapsed, this.audio.duration);
	}

	/** Plays on from its place. The promise gives true at the end, or false if it is paused before that. */
	play(): Promise<boolean> {
		silence();
		sounding = this;
		if (this.position >= this.audio.duration) this.#from.value = 0;
		this.#start();
		this.playing.value = true;
		return new Promise((resolve) => {
			this.#finish = resolve;
		});
	}

	pause(): void {
		this.#end(this.position, false);
	}

	seek(seconds: number): void {
		this.#stop();
		this.#from.value = Math.max(0, Math.min(seconds, this.audio.duration));
		if (this.playing.peek()) this.#start();
	}

	#start(): void {
		// A browser allows sound only after a click or a key, so the context is not made sooner.
		context ??= new AudioContext();
		void context.resume();
		const source = new AudioBufferSourceNode(context, { buffer: this.audio });
		source.connect(context.destination);
		source.onended = () => this.#end(0, true);
		source.start(0, this.#from.peek());
		this.#run = { source, since: context.currentTime };
	}

	#stop(): void {
		if (!this.#run) return;
		this.#run.source.onended = null;
		this.#run.source.stop();
		this.#run = undefined;
	}

	#end(position: number, reachedEnd: boolean): void {
		this.#stop();
		if (sounding === this) sounding = undefined;
		this.#from.value = position;
		this.playing.value = false;
		this.#finish?.(reachedEnd);
	}
}
