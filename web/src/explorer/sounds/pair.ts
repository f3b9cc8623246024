// Two copies of a sound, to be heard one after the other.
import { signal } from "@preact/signals-core";
import { make, slot } from "../../ui/dom.ts";
import type { Showing } from "../viewer/drawer.ts";
import { Player } from "./player.ts";

export function drawSoundPair(older: Showing, newer: Showing): HTMLElement {
	// Of an event's sounds, the first that is described differently is the likeliest to have been replaced.
	const differing = newer.inside.sounds?.findIndex(({ caption }, i) => caption !== older.inside.sounds?.[i]?.caption);
	const chosen = signal(Math.max(0, differing ?? 0));
	const [before, after] = [new Player(older, chosen), new Player(newer, chosen)];
	const element = make("sound-pair");
	slot(element, "players").append(before.element, after.element);
	slot(element, "in-turn").onclick = async () => {
		if (await before.play(0)) await after.play(0);
	};
	return element;
}
