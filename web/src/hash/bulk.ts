import type { Core } from "../ui/core.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { runJob } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { download } from "../ui/save.ts";

/** A text box would stall on more than this, so a longer paste is treated as a file. */
const longestPaste = 200_000;

/** Hashes a dropped file, or a very long paste, and offers the result as a file. Returns the way to give it one. */
export function setUpBulk(core: Core, input: HTMLTextAreaElement, rule: HTMLSelectElement) {
	const card = byId("bulk");
	let paths: File | undefined;

	async function hash(file: File): Promise<void> {
		// The result on show is for another file or rule.
		card.hidden = true;
		const lent = core.lendOne(file.name, file);
		const request = { file: lent, rule: rule.value };
		const { result, output } = await runJob("Hashing", (options) => core.produce("hashFile", request, options));
		paths = file;
		const lines = (await output.slice(0, 4000).text()).split("\n").slice(0, -1);
		fill(card, { title: `${result} from ${file.name}`, first: lines.slice(0, 8).join("\n") });
		slot(card, "save").onclick = () => download("hashes.txt", output);
		card.hidden = false;
		byId("hash-empty").hidden = true;
	}

	input.addEventListener("paste", (event) => {
		const text = event.clipboardData?.getData("text") ?? "";
		if (text.length <= longestPaste) return;
		event.preventDefault();
		hash(new File([text], "the clipboard")).catch(report);
	});
	rule.addEventListener("change", () => paths && hash(paths).catch(report));
	return hash;
}
