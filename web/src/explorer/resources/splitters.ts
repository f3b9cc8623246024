import { effect } from "@preact/signals-core";
import { byId } from "../../ui/dom.ts";
import { createState } from "../../ui/state.ts";

/** A pane that is dragged narrower than this folds away. */
const narrowest = 160;
const keyStep = 40;

/** The lines between the panes: drag one, or use the arrow keys, to resize; double-click it, or press Enter, to fold. */
export function setUpSplitters(): void {
	setUpSplitter("sources", 1);
	setUpSplitter("detail", -1);
}

/** Direction is 1 for a pane that grows to the right. */
function setUpSplitter(name: string, direction: number): void {
	const panes = byId("panel-resources");
	const pane = byId(`pane-${name}`);
	const splitter = byId(`split-${name}`);
	// With no width, the style sheet chooses one.
	const state = createState<{ width: number | undefined; folded: boolean }>({ width: undefined, folded: false });
	const resize = (width: number) =>
		state.set(
			width < narrowest ? { folded: true } : { width: Math.min(width, panes.clientWidth * 0.45), folded: false },
		);
	const fold = () => state.set({ folded: !state.folded });

	splitter.ondblclick = fold;
	splitter.onpointerdown = (down) => {
		const start = pane.offsetWidth;
		splitter.setPointerCapture(down.pointerId);
		splitter.onpointermove = ({ clientX }) =>
			clientX !== down.clientX && resize(start + direction * (clientX - down.clientX));
	};
	splitter.onlostpointercapture = () => {
		splitter.onpointermove = null;
	};
	splitter.onkeydown = ({ key }) => {
		const step = direction * ({ ArrowRight: keyStep, ArrowLeft: -keyStep }[key] ?? 0);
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
