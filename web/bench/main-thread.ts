import type { Page } from "@playwright/test";
import { rowSelector, rowsSettled, withInstallOpen } from "./explorer.ts";
import { repeat, type Subject } from "./subject.ts";

/** The longest stall while the page opens the install, searches, sorts and jumps to the last row. */
export const mainThread: Subject = async (browser, plan) => {
	const samples = await repeat(plan, () =>
		withInstallOpen(browser, plan, async (page) => {
			for (const text of ["prim", ""]) {
				await page.locator("#search").fill(text);
				await rowsSettled(page);
			}
			await page.locator("#grid [role=columnheader][data-column=id]").click();
			await rowsSettled(page);
			await jumpToLastRow(page);
			// Observers hear of a task only after it has ended.
			await page.waitForTimeout(200);
			return page.evaluate(() => probe.longestTask);
		}),
	);
	return [{ work: "Browser: longest main-thread task (0 if under 50 ms)", unit: "ms", samples, atMost: 50 }];
};

async function jumpToLastRow(page: Page): Promise<void> {
	const grid = page.locator("#grid");
	await grid.press("End");
	const last = await grid.getAttribute("aria-rowcount");
	await page.locator(`${rowSelector}[aria-rowindex="${last}"] [data-slot=id]:not(:empty)`).waitFor();
}
