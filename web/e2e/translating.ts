// Ways to use the Text tab.
import type { Page } from "@playwright/test";
import { expect, saveWith } from "./site.ts";

export const lines = (page: Page) => page.locator("#text-grid [role=rowgroup] [role=row]");
export const cells = (page: Page, name: string) => lines(page).locator(`[data-slot=${name}]`);
export const field = (page: Page) => page.locator("#text-translation");
export const progress = (page: Page) => page.locator("#text-progress");
export const report = (page: Page) => page.locator("#text-report");

export async function chooseLine(page: Page, search: string) {
	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill(search);
	await page.locator("#text-search").press("Enter");
	// Until the search is answered, the line that was chosen before is still on show.
	await expect(page.locator("#text-grid")).toHaveAttribute("aria-busy", "false");
	await expect(page.locator("#text-line [data-slot=resource]")).toBeVisible();
	await expect(lines(page).first()).toHaveAttribute("aria-selected", "true");
}

export async function translate(page: Page, search: string, text: string) {
	await chooseLine(page, search);
	await field(page).fill(text);
	await expect(cells(page, "translated").first()).toHaveText(text);
}

/** Expects every line's translation, in the order of the table. */
export async function expectTranslations(page: Page, texts: string[]) {
	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill("");
	await expect(cells(page, "translated")).toHaveText(texts);
}

export async function saveSheet(page: Page, format: string) {
	await page.locator("#text-save").click();
	return saveWith(page, page.locator(`[data-sheet=${format}]:not([data-script])`));
}

export const buildText = (page: Page) => saveWith(page, page.locator("#text-build"));
