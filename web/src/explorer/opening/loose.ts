// Loose resources that are open with no game: the offer to build them, and what becomes of it when a game opens.
import { effect, untracked } from "@preact/signals-core";
import type { Drop, Input } from "../../core/api.gen.ts";
import { byId } from "../../ui/dom.ts";
import { clearNotices, report, showNote } from "../../ui/notices.ts";
import { addFiles, filesNamed } from "../build/adding.ts";
import type { Session } from "../session.ts";

export function setUpLoose(session: Session): void {
	const { state } = session;
	const button = byId("build-loose");
	let open: { title: string; run: () => void } | undefined;
	button.onclick = () => open?.run();
	effect(() => {
		button.hidden = !state.overview?.loose || state.tab === "build";
	});
	effect(() => {
		const { overview, drops } = state;
		byId("explorer").toggleAttribute("data-loose", !!overview?.loose);
		if (open && overview && !overview.loose) {
			const { title, run } = open;
			const text = `The loose files (${title}) were closed. To use them with what is open now, add them to the build.`;
			untracked(() => showNote(text, { label: "Add to the build", run }));
		}
		open = overview?.loose
			? { title: overview.title, run: () => build(session, overview.inputs, drops).catch(report) }
			: undefined;
	});
}

/** Adds the inputs to the project in the order that they are shown in, with the single files together. */
async function build(session: Session, inputs: Input[], drops: Drop[]): Promise<void> {
	clearNotices();
	const single = inputs.filter(({ single }) => single);
	const unpacked = drops.flatMap((drop) => drop.unpacked ?? []);
	let taken = false;
	for (const input of inputs.filter((input) => input === single.at(-1) || !(input.single || input.missing))) {
		const together = input.single ? single : [input];
		const files = drops.flatMap(({ files }) => {
			const names = together.filter(({ drop }) => drop === files?.[0]?.handle).map(({ name }) => name);
			return filesNamed(files, names);
		});
		taken = (await addFiles(session, files, unpacked)) || taken;
	}
	if (taken) session.state.set({ tab: "build" });
}
