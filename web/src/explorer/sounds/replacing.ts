// The viewer's controls for putting a .wem in the place of the chosen sound.
import { effect, signal, untracked } from "@preact/signals-core";
import type { ReplacedSound } from "../../core/api.gen.ts";
import { Failure } from "../../ui/core.ts";
import { fill, make, slot } from "../../ui/dom.ts";
import { takeSoundDrops } from "../../ui/drop.ts";
import { drawFinding } from "../../ui/findings.ts";
import { describe, report } from "../../ui/notices.ts";
import { Batch } from "../project/batch.ts";
import type { Showing } from "../viewer/drawer.ts";
import type { Player } from "./player.ts";

export function drawReplacing({ session, subject, inside, gone }: Showing, player: Player): HTMLElement {
	const { core, projects, state } = session;
	const element = make("sound-replacing");
	const id = inside.replaceable ?? "";
	const replaced = signal<ReplacedSound[]>([]);

	// A notice would lie behind the viewer when that fills the window.
	function showRefusal(refused: string): void {
		fill(element, { refused });
		slot(element, "refused").hidden = !refused;
	}
	const explain = (error: unknown) =>
		error instanceof Failure && !gone.aborted ? showRefusal(describe(error)) : report(error);

	async function replace(file: File): Promise<void> {
		const number = player.chosen.value + 1;
		showRefusal("");
		const batch = await Batch.of([{ path: file.name, file }]);
		await projects.change(async () => core.call("replaceSound", { id, number, batch: await batch.lend(core) }), {
			batch,
			reloads: false,
		});
	}
	const input = slot(element, "file", HTMLInputElement);
	slot(element, "choose").onclick = () => input.click();
	input.onchange = () => {
		const [file] = input.files ?? [];
		input.value = "";
		if (file) replace(file).catch(explain);
	};
	takeSoundDrops(player.element, (file) => replace(file).catch(explain));

	function show(mine: ReplacedSound | undefined): void {
		slot(element, "replaced").hidden = !mine;
		slot(element, "findings").replaceChildren(...(mine?.findings.map(drawFinding) ?? []));
		if (!mine) return;
		fill(element, { by: `“${projects.state.summary.name}” replaces it with ${mine.file}. Compare plays both.` });
		slot(element, "compare").hidden = subject.in === "project" || state.previewing;
		slot(element, "compare").onclick = () =>
			state.set({ pair: { older: subject, newer: { name: id, in: "project" } } });
		slot(element, "revert").onclick = () => {
			slot(element, "choose").focus();
			// The project may then have no copy to show.
			state.set({ projectShown: undefined });
			projects.change(() => core.call("revertSound", mine.sound), { reloads: false }).catch(report);
		};
	}

	async function refresh(changes: number): Promise<void> {
		const all = projects.state.summary.hasEdits ? await projects.ask("replacedSounds", id, { signal: gone }) : [];
		if (changes === projects.state.changes) replaced.value = all;
	}
	const effects = [
		effect(() => {
			const { changes } = projects.state;
			untracked(() => refresh(changes).catch(report));
		}),
		effect(() => show(replaced.value.find(({ number }) => number === player.chosen.value + 1))),
		player.chosen.subscribe(() => showRefusal("")),
	];
	gone.addEventListener("abort", () => {
		for (const end of effects) end();
	});
	return element;
}
