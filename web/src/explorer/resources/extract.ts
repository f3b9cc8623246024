import { effect } from "@preact/signals-core";
import type { Selection } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { formatCount, formatSize } from "../../ui/format.ts";
import { report, showNotes } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import { bind } from "../../ui/state.ts";
import type { Session } from "../session.ts";

/** The dialog that saves resources as a ZIP. */
export function setUpExtract(session: Session): void {
	const { core, state, detail } = session;
	const dialog = byId("extract", HTMLDialogElement);
	const scope = slot(dialog, "scope", HTMLSelectElement);
	const button = slot(dialog, "save", HTMLButtonElement);
	const convert = slot(dialog, "convert", HTMLInputElement);
	convert.onchange = () => {
		slot(dialog, "side", HTMLSelectElement).disabled = convert.checked;
	};
	const close = () => state.set({ extracting: undefined });

	/** Undefined where the scope does not apply. */
	function selectionFor(wanted: string | undefined): Selection | undefined {
		const { query } = state;
		const choices = detail.value?.choice.source ? [detail.value.choice] : undefined;
		switch (wanted) {
			case "listed":
				return { query };
			case "winners":
				return ["", "wins"].includes(query.state) ? { query: { ...query, state: "wins" } } : undefined;
			case "chosen":
				return choices && { choices };
			case "needs":
				return choices && { choices, needs: true };
		}
		return undefined;
	}

	// For a C4 folder this fails, and says why.
	const amount = Answer.to({
		question: () => session.about(selectionFor(state.extracting)),
		ask: (selection, options) => core.call("measure", selection, options),
	});

	async function open(extracting: string): Promise<void> {
		await detail.settled();
		state.set({ extracting });
		if (!(await amount.settled())) close();
	}

	async function extract(): Promise<void> {
		const size = (await amount.settled())?.bytes;
		const selection = selectionFor(state.extracting);
		close();
		if (!selection) return;
		const request = {
			selection,
			sideFiles: slot(dialog, "side", HTMLSelectElement).value,
			byPath: slot(dialog, "by-path", HTMLInputElement).checked,
			convert: convert.checked,
		};
		const file = { name: "resources.zip", size, command: "packice extract GAME_FOLDER -o out" };
		showNotes(await save(file, (options) => core.produce("extract", request, options)));
	}

	for (const opener of document.querySelectorAll<HTMLElement>("[data-extract]")) {
		opener.onclick = () => open(opener.dataset.extract ?? "").catch(report);
	}
	bind(
		scope,
		() => state.extracting ?? "",
		(extracting) => state.set({ extracting }),
	);
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	button.onclick = () => extract().catch(report);

	effect(() => {
		if (!amount.value) {
			dialog.close();
			return;
		}
		const { count, bytes, empty } = amount.value;
		for (const option of scope.options) option.disabled = !selectionFor(option.value);
		button.disabled = empty;
		fill(dialog, { amount: `Copies: ${formatCount(count)}, ${formatSize(bytes)}` });
		if (!dialog.open) dialog.showModal();
	});
}
