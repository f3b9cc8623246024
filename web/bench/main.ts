// Measures the built site in a browser, and prints each row as a line of JSON. build/bench runs it.
import { chromium } from "@playwright/test";
import { actions, reloading } from "./actions.ts";
import { contents } from "./contents.ts";
import { comparing, conflicts, planning } from "./crowds.ts";
import { download } from "./download.ts";
import { laterEdits } from "./edits.ts";
import { kernel } from "./kernel.ts";
import { mainThread } from "./main-thread.ts";
import { names } from "./names.ts";
import { open } from "./open.ts";
import { pictures } from "./pictures.ts";
import { search } from "./search.ts";
import type { Plan, Subject } from "./subject.ts";
import { text } from "./text.ts";

const groups: Record<Plan["group"], Subject[]> = {
	browser: [open, names, reloading, mainThread, download],
	actions: [actions],
	edits: [laterEdits],
	conflicts: [conflicts],
	compare: [comparing],
	folder: [planning],
	kernel: [kernel],
	search: [search],
	contents: [contents, pictures, text],
};

const plan: Plan = JSON.parse(process.argv[2] ?? "");
const browser = await chromium.launch({ executablePath: plan.browser, args: ["--disable-quic"] });
for (const subject of groups[plan.group] ?? []) {
	try {
		for (const row of await subject(browser, plan)) console.log(JSON.stringify(row));
	} catch (error) {
		console.error(`${subject.name}:`, error);
		process.exitCode = 1;
	}
}
await browser.close();
