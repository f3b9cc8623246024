// Whether an edit costs more when many have come before it.
import type { Page } from "@playwright/test";
import { rowSelector, rowsSettled, timed, withFolderOpen } from "./explorer.ts";
import { type Row, repeat, type Subject } from "./subject.ts";

const earlierEdits = 1000;
const timedEdits = 3;

export const laterEdits: Subject = async (browser, plan) => {
	const games = {
		"an edit after 1,000 others": plan.install.runtime,
		"the same in a small game": plan.crowds.compared,
	};
	const rows: Row[] = [];
	for (const [work, folder] of Object.entries(games)) {
		const runs = await repeat(plan, () => withFolderOpen(browser, plan, folder, timeFirstAndLater));
		rows.push({
			work: `Browser: ${work}`,
			unit: "ms",
			samples: runs.flatMap((run) => run.later),
			baseline: { name: "in an empty project", samples: runs.flatMap((run) => run.first) },
			atMost: 1.5,
		});
	}
	return rows;
};

async function timeFirstAndLater(page: Page) {
	const ids = await listIDs(page, timedEdits + earlierEdits);
	const timedIDs = ids.splice(0, timedEdits);
	// The very first edit also pays for compiling the code, which would flatter the later ones.
	await timeDeletions(page, timedIDs.slice(0, 1));
	const first = await timeDeletions(page, timedIDs);
	// While another tab is shown, the build is not checked after each step.
	await page.locator("#tab-resources").click();
	await page.locator("#build-deletion").evaluate(deleteInTurn, ids);
	const later = await timeDeletions(page, timedIDs);
	await page.locator("#panel-build [data-slot=summary]", { hasText: /1,\d{3} deletions/ }).waitFor({ timeout: 5000 });
	return { first, later };
}

/** Pages through the table. */
async function listIDs(page: Page, count: number): Promise<string[]> {
	const ids = new Set<string>();
	while (ids.size < count) {
		await rowsSettled(page);
		for (const id of await page.locator(`${rowSelector} [data-slot=id]:not(:empty)`).allInnerTexts()) ids.add(id);
		await page.locator("#grid").press("PageDown");
	}
	return [...ids].slice(0, count);
}

/** Each is undone before the next. */
async function timeDeletions(page: Page, ids: string[]): Promise<number[]> {
	await page.locator("#tab-build").click();
	const times: number[] = [];
	for (const id of ids) {
		await page.locator("#build-deletion").fill(id);
		times.push(await timed(page, () => page.locator("#build-delete").click()));
		await timed(page, () => page.locator("#project-undo").click());
	}
	return times;
}

/** Runs in the page. The field is emptied once its step has been kept. */
async function deleteInTurn(field: HTMLInputElement, ids: string[]): Promise<void> {
	for (const id of ids) {
		field.value = id;
		field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
		while (field.value) await new Promise((resume) => setTimeout(resume));
	}
}
