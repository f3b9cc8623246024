// Go rebuilds a sound as a file that browsers know, and the browser decodes that.
import type { Sound, Subject } from "../../core/api.gen.ts";
import { Failure } from "../../ui/core.ts";
import type { Session } from "../session.ts";

/** Every browser decodes at the rates between these. A sound at another is resampled. */
const [leastRate, mostRate] = [8000, 96_000];

const undecodable = {
	file: "",
	cause: "its audio is damaged, or this browser does not decode its format",
	fix: "Save it, and open it in a player.",
};

export async function decode({ core }: Session, subject: Subject, sound: Sound, signal: AbortSignal) {
	if (sound.problem || !sound.playable) throw new Failure([sound.problem ?? undecodable]);
	const { output } = await core.produce("saveAs", { subject, index: sound.playable.index }, { signal });
	// A context resamples to its own rate, so one at the sound's rate gives the samples as they are.
	const rate = Math.min(Math.max(sound.rate, leastRate), mostRate);
	const audio = await new OfflineAudioContext(1, 1, rate).decodeAudioData(await output.arrayBuffer()).catch(() => {
		throw new Failure([undecodable]);
	});
	return shortened(audio, Math.ceil((sound.samples * rate) / sound.rate));
}

export const channelsOf = (audio: AudioBuffer) =>
	Array.from({ length: audio.numberOfChannels }, (_, channel) => audio.getChannelData(channel));

/** Some browsers keep what fills up the last block of a Vorbis stream. */
function shortened(audio: AudioBuffer, length: number): AudioBuffer {
	if (audio.length <= length) return audio;
	const shorter = new AudioBuffer({ length, numberOfChannels: audio.numberOfChannels, sampleRate: audio.sampleRate });
	for (const [channel, samples] of channelsOf(audio).entries()) shorter.copyToChannel(samples, channel);
	return shorter;
}

/** A .wav file of decoded audio. */
export async function waveOf({ core }: Session, audio: AudioBuffer): Promise<Blob> {
	const { numberOfChannels: channels, sampleRate: rate, length: samples } = audio;
	const { output: header } = await core.produce("waveHeader", { channels, rate, samples });
	const body = new Int16Array(channels * samples);
	for (const [channel, values] of channelsOf(audio).entries()) {
		for (let i = 0; i < samples; i++)
			body[i * channels + channel] = Math.max(-32768, Math.min(32767, Math.round((values[i] ?? 0) * 32768)));
	}
	return new Blob([header, body]);
}
