import type { HashResult } from "../core/api.gen.ts";
import { setUpBulk } from "../hash/bulk.ts";
import { drawNesting, drawOthers, drawWorking } from "../hash/working.ts";
import { copyOnClick, copyText } from "../ui/copy.ts";
import { Core } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../ui/drop.ts";
import { formatCount } from "../ui/format.ts";
import { Latest } from "../ui/job.ts";
import { Names } from "../ui/names.ts";
import { clearNotices, report, showNote } from "../ui/notices.ts";
import { copyLink, followLinks, keepInAddress } from "../ui/share.ts";

const core = new Core("hasher");
const names = new Names(core, () => refresh());
const latest = new Latest();
const input = byId("hash-input", HTMLTextAreaElement);
const rule = slot(byId("main"), "rule", HTMLSelectElement);

const caretLine = () => input.value.slice(0, input.selectionStart).split("\n").length - 1;

async function hash(line = caretLine()): Promise<void> {
	const signal = latest.next();
	const result = await core.call("hash", { text: input.value, rule: rule.value, line }, { signal });
	if (signal.aborted) return;
	byId("hash-empty").hidden = result.count > 0 || !byId("bulk").hidden;
	if (result.hasIDs) void names.supply();
	byId("hash-result").hidden = !result.working;
	drawLines(result);
	if (!result.working) return;
	drawWorking(byId("working"), result.working);
	drawNesting(byId("nesting"), result.working);
	drawOthers(byId("others"), result.working);
}

function drawLines({ count, lines, working, hasIDs }: HashResult): void {
	const section = byId("hash-lines");
	section.hidden = count < 2 && !hasIDs;
	fill(section, {
		count: `${formatCount(count)} ${count === 1 ? "line" : "lines"}${count > lines.length ? `; the first ${lines.length}` : ""}`,
	});
	const rows = lines.map(({ line, id, text, malformed, lookup }) => {
		const row = make("hashed-line", { id, text, malformed: malformed ? "malformed" : "", lookup });
		row.ariaCurrent = line === working?.line ? "true" : null;
		slot(row, "text").onclick = () => hash(line).catch(report);
		return row;
	});
	slot(section, "list").replaceChildren(...rows);
}

async function copyAll(): Promise<void> {
	await copyText(await core.call("hashAll", { text: input.value, rule: rule.value, line: 0 }), "the IDs");
}

const refresh = () => void hash().catch(report);
for (const event of ["input", "keyup", "pointerup"]) input.addEventListener(event, refresh);
rule.onchange = refresh;

const state = () => ({ text: input.value, rule: rule.value });
for (const field of [input, rule]) field.addEventListener("input", () => keepInAddress(core, state()));
byId("share").onclick = () => copyLink(core, "hash/", state()).catch(report);
void followLinks(core, (link) => {
	input.value = link.text ?? "";
	rule.value = link.rule ?? "";
	refresh();
});
byId("copy-all").onclick = () => copyAll().catch(report);
for (const button of document.querySelectorAll<HTMLButtonElement>("[data-example]")) {
	button.onclick = () => {
		input.value = button.dataset.example ?? "";
		input.focus();
		refresh();
	};
}
const hashFile = setUpBulk(core, input, rule);
async function receive(files: PlacedFile[]): Promise<void> {
	clearNotices();
	const [first, ...others] = await names.take(files);
	if (others.length > 0) showNote("Drop one file of paths at a time. Games open in the explorer.");
	else if (first) await hashFile(first.file);
}
acceptDrops(receive);
acceptChosen("open-files", receive);
copyOnClick();
refresh();
