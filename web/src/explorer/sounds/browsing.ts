// Listening through many sounds: the up and down arrows go to the next one and play it.
import { effect, untracked } from "@preact/signals-core";
import { byId, slot } from "../../ui/dom.ts";
import type { Session } from "../session.ts";
import type { Showing } from "../viewer/drawer.ts";
import { silence } from "./playback.ts";
import { Player } from "./player.ts";
import { drawReplacing } from "./replacing.ts";

const arrowStep = (event: KeyboardEvent) =>
	event.altKey || event.ctrlKey || event.metaKey ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key];

/** The viewer's player, while it has one. */
let player: Player | undefined;
/** True while the last thing that the user did was to move through the table with an arrow key. */
let isStepping = false;

export function drawSounds(showing: Showing): HTMLElement {
	player = new Player(showing);
	showing.gone.addEventListener("abort", () => {
		player = undefined;
	});
	if (isStepping) void player.play();
	if (showing.inside.replaceable && player.sounds.length > 0) player.element.append(drawReplacing(showing, player));
	return player.element;
}

export function setUpListening({ state }: Session, viewer: HTMLElement): void {
	const grid = byId("grid");
	const stopStepping = () => {
		isStepping = false;
	};
	for (const type of ["keydown", "pointerdown", "drop"]) addEventListener(type, stopStepping, { capture: true });
	addEventListener("popstate", stopStepping);
	grid.addEventListener("keydown", (event) => {
		isStepping = event.target === grid && arrowStep(event) !== undefined;
	});
	for (const holder of [grid, viewer]) {
		holder.addEventListener("keydown", (event) => {
			if (event.key !== " " || event.target !== holder || !player) return;
			event.preventDefault();
			player.toggle();
		});
	}

	viewer.addEventListener("keydown", (event) => {
		const step = arrowStep(event);
		if (!step || !player) return;
		event.preventDefault();
		const next = player.chosen.value + step;
		if (player.sounds[next]) return player.choose(next);
		// Past the copy's own sounds comes the table's next row. An event's list stops at its ends, as lists do.
		if (state.projectShown || !grid.checkVisibility() || event.target === slot(player.element, "list")) return;
		grid.focus();
		grid.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
	});

	// What can no longer be seen could not be paused.
	effect(() => {
		void [state.tab, state.pair];
		untracked(silence);
	});
}
