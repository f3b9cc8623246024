import { computed, effect, signal } from "@preact/signals-core";
import type { HashResult } from "../core/api.gen.ts";
import { setUpBulk } from "../hash/bulk.ts";
import { keepTyping } from "../hash/keeping.ts";
import { setUpKeys } from "../hash/keys.ts";
import { type Format, onSave } from "../hash/saving.ts";
import type { Hasher } from "../hash/state.ts";
import { drawNesting, drawOthers, drawWorking } from "../hash/working.ts";
import { Answer } from "../ui/answer.ts";
import { copyOnClick, copyText } from "../ui/copy.ts";
import { Core } from "../ui/core.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen, acceptDrops, type PlacedFile } from "../ui/drop.ts";
import { formatCount } from "../ui/format.ts";
import { offerHostedLists } from "../ui/hosted-lists.ts";
import { Names } from "../ui/names.ts";
import { clearNotices, report, showNote } from "../ui/notices.ts";
import { download } from "../ui/save.ts";
import { copyLink } from "../ui/share.ts";
import { bind, createState } from "../ui/state.ts";

const core = new Core("hasher");
const names = new Names(core);
const input = byId("hash-input", HTMLTextAreaElement);
const rule = slot(byId("main"), "rule", HTMLSelectElement);
// The fields may have been typed in before this script arrived.
const state = createState<Hasher>({
	text: input.value,
	rule: rule.value,
	line: 0,
	file: undefined,
	edited: !!input.value,
});

const badges: Record<string, string> = { path: "found", hint: "hint", unknown: "not found" };

/** Until the remembered lists have been read, nothing is called not found. */
const loaded = createState({ names: false, labels: false });

const caretLine = () => input.value.slice(0, input.selectionStart).split("\n").length - 1;
const link = () => ({ text: state.text, rule: state.rule });

bind(
	input,
	() => state.text,
	(text) => state.set({ text, line: caretLine(), edited: true }),
);
bind(
	rule,
	() => state.rule,
	(value) => state.set({ rule: value, edited: true }),
);
for (const event of ["keyup", "pointerup"]) input.addEventListener(event, () => state.set({ line: caretLine() }));
for (const button of document.querySelectorAll<HTMLButtonElement>("[data-example]")) {
	button.onclick = () => {
		state.set({ text: button.dataset.example, line: 0, edited: true });
		input.focus();
	};
}

const word = signal<string | undefined>(undefined);
const labels = setUpKeys(core, () => word.value);
const hashed = Answer.to({
	question: () => ({ request: { ...link(), line: state.line }, names: [names.version, labels.version] }),
	ask: ({ request }, options) => core.call("hash", request, options),
});
effect(() => {
	byId("hash-empty").hidden = !!hashed.value?.count || !!state.file;
});
effect(() => hashed.value && draw(hashed.value));

function draw(result: HashResult): void {
	if (result.hasIDs) void names.supply().then(() => loaded.set({ names: true }));
	if (result.hasKeys) void labels.supply().then(() => loaded.set({ labels: true }));
	word.value = result.word;
	byId("hash-result").hidden = !result.working;
	drawLines(result);
	if (!result.working) return;
	drawWorking(byId("working"), result.working);
	drawNesting(byId("nesting"), result.working);
	drawOthers(byId("others"), result.working);
}

function drawLines({ count, lines, working, hasIDs, hasKeys, warnings }: HashResult): void {
	const section = byId("hash-lines");
	section.hidden = count < 2 && !hasIDs;
	const listed = new Set(lines.map(({ line }) => line)).size;
	fill(section, {
		warnings: warnings.join("\n"),
		count: `${formatCount(count)} ${count === 1 ? "line" : "lines"}${count > listed ? `; the first ${listed}` : ""}`,
	});
	const isLooking = (hasIDs && !loaded.names) || (hasKeys && !loaded.labels);
	const rows = lines.map(({ line, id, text, malformed, lookup, note }) => {
		const row = make("hashed-line", {
			id,
			text,
			note,
			malformed: malformed ? "malformed" : "",
			lookup: lookup === "unknown" && isLooking ? "looking…" : (badges[lookup] ?? ""),
		});
		row.ariaCurrent = line === working?.line ? "true" : null;
		slot(row, "text").onclick = () => state.set({ line });
		return row;
	});
	slot(section, "list").replaceChildren(...rows);
}

/** Gives every typed line in a format. It waits for the remembered names, which may give paths and types. */
async function allLines(format: Format): Promise<string> {
	await names.supply();
	if (hashed.value?.hasKeys) await labels.supply();
	return core.call("hashAll", { ...link(), line: 0, format });
}
byId("copy-all").onclick = () => allLines("list").then((lines) => copyText(lines, "the hash list"), report);
onSave(byId("hash-lines"), async (format, name) => download(name, new Blob([await allLines(format)])));
byId("share").onclick = () => copyLink(core, "hash/", link()).catch(report);
keepTyping(core, state);

async function receive(files: PlacedFile[]): Promise<void> {
	clearNotices();
	const [first, ...others] = await names.take(files);
	if (others.length > 0) showNote("Drop one file of paths at a time. Games open in the explorer.");
	else state.set({ file: first?.file ?? (await listToLookUp(files)) ?? state.file });
}

/** A small hash list in plain text, such as one that was saved here, is looked up as well as added to the names. */
async function listToLookUp([only, ...others]: PlacedFile[]): Promise<File | undefined> {
	if (!only || others.length > 0) return undefined;
	if ((await core.call("howToMerge", { size: only.file.size, hasMain: false })) !== "add") return undefined;
	const [list] = await core.call("findLists", [core.lendOne(only.path, only.file)]);
	return list?.packed ? undefined : only.file;
}
setUpBulk(core, names, labels, state, input);
// Names are of use only once there is something to look up.
const looksUp = computed(() => !!(hashed.value?.hasIDs || hashed.value?.hasKeys || word.value || state.file));
effect(() => void (looksUp.value && names.recall()));
offerHostedLists(names, labels, () => (looksUp.value ? ["Hitman", "007 First Light"] : []));
acceptDrops(receive);
acceptChosen("open-files", receive);
copyOnClick();
