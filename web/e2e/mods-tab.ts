// Ways to use the Mods tab.
import type { Page } from "@playwright/test";
import { expect } from "./site.ts";

export const modRow = (page: Page, id: string) => page.locator(`#mod-list > [data-id="${id}"]`);
export const modNames = (page: Page) => page.locator("#mod-list .title [data-slot=name]");
export const losses = (page: Page) => page.locator("#losses > li");
export const shared = (page: Page) => page.locator("#shared .shared-resource");

/** The field for a file's number or name. The file is given as DOWNLOAD/NAME if another has taken its name. */
export const placeOf = (page: Page, file: string) => page.locator(`#mods [data-file="${file}"]`);

export async function move(page: Page, file: string, to: string) {
	await page.locator("#tab-mods").click();
	await placeOf(page, file).fill(to);
	await page.keyboard.press("Enter");
}

/** Unfolds the list of the resources that mods share. */
export async function showShared(page: Page) {
	await page.locator("#tab-mods").click();
	await expect(page.locator("#shared")).toBeVisible();
	if (await page.locator("#shared-search").isHidden()) await page.locator("#shared summary").click();
}

/** Opens the list of what a mod changes. */
export async function showContents(page: Page, id: string) {
	await page.locator("#tab-mods").click();
	await modRow(page, id).locator(".title button").click();
	await modRow(page, id).getByText("What does it change?").click();
}
