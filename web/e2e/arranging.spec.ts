// What the user switches, renumbers and orders gives the game that installing the mods that way would.

import { copyFileSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { fileWith } from "./making.ts";
import { modRow, move } from "./mods-tab.ts";
import { drop, expect, madeUp, openFolder, openSample, saveWith, test } from "./site.ts";

const archive = (name: string) => join(import.meta.dirname, "../../core/internal/format/unarchive/testdata", name);
const banner = (page: Page) => page.locator("#what-if");

async function switchMod(page: Page, name: string, on: boolean) {
	await page.locator("#tab-mods").click();
	await page.getByRole("switch", { name }).setChecked(on);
}

async function renumber(page: Page, file: string, number: string) {
	await move(page, file, number);
	await expect(banner(page)).toContainText(`patch${number}.rpkg`);
}

async function add(page: Page, path: string, name: string) {
	await page.locator("#open-files").setInputFiles(path);
	await expect(page.locator("#inputs li", { hasText: name })).toHaveCount(1);
}

async function expectInTree(page: Page, text: RegExp) {
	await page.locator("#tab-resources").click();
	await expect(page.locator("#tree")).toContainText(text);
}

test("two downloads of one file name both load, and a mod that is off takes its definition with it", async ({
	page,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await add(page, madeUp("red.zip"), "red.zip");
	await add(page, madeUp("strict.zip"), "strict.zip");
	await page.locator("#tab-check").click();
	await expect(page.locator("#panel-check")).toContainText("Renumber one of them");
	// A finding has a list of files too, which must not take the place of the mod's own.
	await page.locator("#tab-mods").click();
	await expect(modRow(page, "red.zip").locator(".details > .files")).toContainText("Its file is chunk0patch2.rpkg");

	await renumber(page, "red.zip/chunk0patch2.rpkg", "3");
	const saved = page.waitForEvent("download");
	await page.getByRole("button", { name: "Save as chunk0patch3.rpkg" }).click();
	expect((await saved).suggestedFilename()).toBe("chunk0patch3.rpkg");
	await expectInTree(page, /level 2.*chunk0patch3\.rpkg\s*not loaded/s);
	await switchMod(page, "strict.zip", false);
	await expectInTree(page, /level 310.*chunk0patch3\.rpkg\s*mod/s);

	await renumber(page, "red.zip/chunk0patch2.rpkg", "2");
	await expect(banner(page)).not.toContainText("becomes");
	await expectInTree(page, /chunk0patch2\.rpkg\s*mod/);
	await page.locator("#tab-check").click();
	await expect(page.locator("#panel-check .verdict, #panel-check .headline").first()).not.toBeEmpty();
	await expect(page.locator("#panel-check")).not.toContainText("Renumber one of them");
});

test("a low number leaves a mod a mod, a removal leaves the rest, and a new version arrives on", async ({ page }) => {
	await openSample(page, "modded");
	await add(page, madeUp("mod.zip"), "mod.zip");
	await add(page, madeUp("red.zip"), "red.zip");
	await renumber(page, "chunk0patch100.rpkg", "8");
	await expectInTree(page, /chunk0patch8\.rpkg\s*mod/);
	await switchMod(page, "mod.zip", false);
	await switchMod(page, "red.zip", false);
	await expect(banner(page)).toContainText("red.zip is switched off");

	await page.locator("#inputs summary").click();
	await page.getByRole("button", { name: "Remove red.zip" }).click();
	await expect(banner(page)).not.toContainText("red.zip");
	await expect(banner(page)).toContainText(/becomes chunk0patch8.*patch300\.rpkg is switched off/);

	const newer = test.info().outputPath("mod.zip");
	copyFileSync(madeUp("mod.zip"), newer);
	utimesSync(newer, new Date(2040, 0), new Date(2040, 0));
	await add(page, newer, "mod.zip");
	await expect(page.locator("#notices")).toContainText("mod.zip is switched on");
	await expect(banner(page)).not.toContainText("is switched off");
	await expect(banner(page)).toContainText("becomes chunk0patch8");
});

test("an order of downloads is saved and copied, and goes into an empty framework's config", async ({ page }) => {
	await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.goto("./");
	await drop(page, archive("chair.7z"));
	await add(page, archive("arsenal.rar"), "arsenal.rar");
	await modRow(page, "b.Arsenal").locator("[data-slot=up]").click();
	await expect(page.locator("#mod-list > *").first()).toHaveAttribute("data-id", "b.Arsenal");
	const list = readFileSync(await saveWith(page, page.locator("#save-order")), "utf8");
	expect(list).toMatch(/^1\. .*b\.Arsenal.*\n2\. .*a\.Chair/m);
	await page.locator("#copy-order").click();
	await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(list);

	const config = fileWith("Simple Mod Framework/config.json", "{skipIntro: true, loadOrder: []}");
	await page.locator("#open-folder").setInputFiles(dirname(config));
	await expect(page.locator("#mods-to-add")).toContainText("add 2 mods in the mod manager");
	await expect(page.locator("#save-order")).toBeHidden();
	expect(readFileSync(await saveWith(page, page.locator("#save-config")), "utf8")).toBe(
		'{skipIntro: true, loadOrder: ["b.Arsenal","a.Chair"]}',
	);
});

test("the saved config has the options on show", async ({ page }) => {
	const contents = encodeURIComponent("mod a\noff\noption Hat\noption Coat off");
	await page.goto(`./#v=1&system=glacier&contents=${contents}&end`);
	await switchMod(page, "a", true);
	await expect(banner(page)).toBeVisible();
	const { loadOrder, modOptions } = JSON.parse(
		readFileSync(await saveWith(page, page.locator("#save-config")), "utf8"),
	);
	expect([loadOrder, modOptions]).toEqual([["a"], { a: ["Hat"] }]);
});
