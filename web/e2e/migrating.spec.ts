// What a release stored in the browser opens whole, and builds the same. released.ts says how the fixtures were made.
import { basename } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { contentsOf, restoreReleased, type ShownDraft, type ShownTranslation } from "./released.ts";
import { expect, openSample, saveWith, test } from "./site.ts";

const slot = (within: Locator, name: string) => within.locator(`[data-slot=${name}]`);

async function build(page: Page, button: string) {
	const zip = await saveWith(page, page.locator(button));
	return { name: basename(zip), contents: contentsOf(zip) };
}

test("a released draft has its items and what was typed, and builds the same packages", async ({ page }) => {
	const shown = await restoreReleased<ShownDraft>(page, "draft");
	await openSample(page, "modded");
	await page.locator("#tab-find").click();
	await expect(page.locator("#find-template")).toHaveValue(shown.template);

	await page.locator("#tab-build").click();
	const panel = page.locator("#panel-build");
	await expect(slot(panel, "warnings")).toHaveText(shown.warnings.join("\n"));
	const items = slot(panel, "items").locator("> li");
	await expect(slot(items, "name")).toHaveText(shown.items.map(({ name }) => name));
	for (const [i, { deletion, about, references }] of shown.items.entries()) {
		await expect(slot(items.nth(i), "deletion")).toHaveText(deletion ? "deletes" : "");
		await expect(slot(items.nth(i), "about")).toHaveText(about);
		await expect(slot(items.nth(i), "references")).toHaveValue(references);
	}
	expect(await build(page, "#build-save")).toEqual(shown.built);
});

test("a released translation has its lines and options, and builds the same mod", async ({ page }) => {
	// The table draws only the lines that are in view.
	await page.setViewportSize({ width: 1280, height: 1100 });
	const shown = await restoreReleased<ShownTranslation>(page, "translation");
	await openSample(page, "contents");
	await page.locator("#tab-text").click();
	await expect(page.locator("#text-progress")).toHaveText(shown.progress);
	await expect(page.locator("#panel-text")).toContainText(shown.otherLanguages);

	const lines = page.locator("#text-grid [role=rowgroup] [role=row]");
	await expect(slot(lines, "label")).toHaveText(shown.lines.map(({ label }) => label));
	await expect(slot(lines, "state")).toHaveText(shown.lines.map(({ state }) => state));
	for (const [i, { key, translation }] of shown.lines.entries()) {
		await lines.nth(i).click();
		await expect(slot(page.locator("#text-line"), "key")).toHaveText(key);
		await expect(page.locator("#text-translation")).toHaveValue(translation);
	}
	expect(await build(page, "#text-build")).toEqual(shown.built);
});
