import { effect } from "@preact/signals-core";
import { Drafts } from "../../storage/drafts.ts";
import { keys } from "../../storage/keys.ts";
import { byId } from "../../ui/dom.ts";
import { createState } from "../../ui/state.ts";

/** A pane that is dragged narrower than this folds away. */
const narrowest = 160;
const keyStep = 40;

interface Pane {
	/** With no width, the style sheet chooses one. */
	width: number | undefined;
	folded: boolean;
}

const kept = new Drafts<Pane>(keys.panes, "browser");

/** The lines between the panes: drag one, or use the arrow keys, to resize; double-click it, or press Enter, to fold. */
export function setUpSplitters(): void {
	setUpSplitter("sources");
	setUpSplitter("list");
}

/** Each splitter sets the width of the pane on its left. The viewer takes the rest. */
function setUpSplitter(name: string): void {
	const panes = byId("panel-resources");
	const pane = byId(`pane-${name}`);
	const splitter = byId(`split-${name}`);
	const state = createState<Pane>({ width: undefined, folded: false, ...kept.get(name)?.value });
	const change = (changes: Partial<Pane>) => {
		state.set(changes);
		kept.save(name, { width: state.width, folded: state.folded });
	};
	const resize = (width: number) =>
		change(width < narrowest ? { folded: true } : { width: Math.min(width, panes.clientWidth * 0.6), folded: false });
	const fold = () => change({ folded: !state.folded });

	splitter.ondblclick = fold;
	splitter.onpointerdown = (down) => {
		const start = pane.offsetWidth;
		splitter.setPointerCapture(down.pointerId);
		splitter.onpointermove = ({ clientX }) => clientX !== down.clientX && resize(start + clientX - down.clientX);
	};
	splitter.onlostpointercapture = () => {
		splitter.onpointermove = null;
	};
	splitter.onkeydown = ({ key }) => {
		const step = { ArrowRight: keyStep, ArrowLeft: -keyStep }[key] ?? 0;
		if (key === "Enter" || (state.folded && step > 0)) fold();
		else if (step) resize(pane.offsetWidth + step);
	};
	effect(() => {
		const { width, folded } = state;
		pane.toggleAttribute("data-folded", folded);
		splitter.toggleAttribute("data-folded", folded);
		panes.style.setProperty(`--${name}`, folded ? "0px" : width ? `${width}px` : "");
		splitter.ariaValueNow = String(folded ? 0 : Math.round((100 * (width ?? 300)) / innerWidth));
	});
}
