import { effect } from "@preact/signals-core";
import { Answer } from "../ui/answer.ts";
import { type CallOptions, type Core, Failure } from "../ui/core.ts";
import { byId, fill } from "../ui/dom.ts";
import type { Names } from "../ui/names.ts";
import { save } from "../ui/save.ts";
import type { State } from "../ui/state.ts";
import type { KeyNames } from "./keys.ts";
import { type Format, onSave } from "./saving.ts";
import type { Hasher } from "./state.ts";

/** A text box would stall on more than this, so a longer paste is treated as a file. */
const longestPaste = 200_000;

/** Hashes the state's file, and offers the result as a file. */
export function setUpBulk(
	core: Core,
	names: Names,
	labels: KeyNames,
	state: State<Hasher>,
	input: HTMLTextAreaElement,
): void {
	const card = byId("bulk");
	input.addEventListener("paste", (event) => {
		const text = event.clipboardData?.getData("text") ?? "";
		if (text.length <= longestPaste) return;
		event.preventDefault();
		state.set({ file: new File([text], "the clipboard") });
	});
	const hashFile = (file: File, rule: string, format: Format, options: CallOptions) =>
		core.produce("hashFile", { file: core.lendOne(file.name, file), rule, format }, options);
	let accepted: File | undefined;
	const hashed = Answer.to({
		label: "Hashing",
		question: () => state.file && { file: state.file, rule: state.rule, names: [names.version, labels.version] },
		async ask({ file, rule }, options) {
			const { result, output } = await hashFile(file, rule, "list", options).catch((error: unknown) => {
				// A refused file leaves no trace, so the one before it comes back.
				if (error instanceof Failure && state.file === file) setTimeout(() => state.set({ file: accepted }));
				throw error;
			});
			accepted = file;
			const lines = (await output.slice(0, 4000).text()).split("\n").slice(0, -1);
			return { title: `${result} from ${file.name}`, first: lines.slice(0, 8).join("\n") };
		},
	});
	const review = Answer.to({
		label: "Checking the paths",
		question: () => state.file && { file: state.file, rule: state.rule, names: names.version },
		// A file that cannot be hashed has been reported once already.
		wanted: () => !hashed.waiting && !hashed.stopped,
		ask: ({ file, rule }, options) => core.call("reviewFile", { file: core.lendOne(file.name, file), rule }, options),
	});
	effect(() => {
		if (review.value?.hasIDs) void names.supply();
		if (review.value?.hasKeys) void labels.supply();
		const unchecked = review.stopped ? "The paths were not checked." : "";
		fill(card, { warnings: review.waiting ? "" : unchecked || (review.value?.warnings.join("\n") ?? "") });
	});

	effect(() => {
		// Until the answer is in, the result on show is for another file or rule.
		const shown = hashed.waiting || hashed.stopped ? undefined : hashed.value;
		card.hidden = !shown;
		if (!shown) return;
		fill(card, { title: shown.title, first: shown.first });
	});
	// The file is hashed again, so that the remembered names can give paths and types even if they load only now.
	onSave(card, async (format, name) => {
		const { file, rule } = state;
		await names.supply();
		if (review.waiting || review.value?.hasKeys !== false) await labels.supply();
		if (file) await save({ name, size: file.size }, (options) => hashFile(file, rule, format, options));
	});
}
