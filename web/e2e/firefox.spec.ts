// The main flows, in the Firefox that is installed. Playwright drives it through WebDriver BiDi.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { choose, expect, madeUp, openFolder, openSample, test, verdict } from "./site.ts";

const executablePath = (process.env.PATH ?? "")
	.split(delimiter)
	.map((folder) => join(folder, "firefox-esr"))
	.find(existsSync);

test.skip(!executablePath, "firefox-esr is not installed");
test.use({
	browserName: "firefox",
	channel: "moz-firefox",
	launchOptions: { executablePath },
	serviceWorkers: "allow",
});

test("Firefox opens a folder, takes a mod, and says which copy wins", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	await page.locator("#open-files").setInputFiles(madeUp("mod.zip"));
	await expect(page.locator("#mod-list")).toContainText("mod.zip");
	await page.locator("#tab-conflicts").click();
	await expect(page.locator("#conflicts-summary")).toContainText("contested");
	await page.locator("#tab-resources").click();
	await choose(page, "00A2D1CF915BA8CE");
	await expect(verdict(page)).toContainText("chunk0patch300.rpkg");
});

test("Firefox shows what is inside a resource", async ({ page }) => {
	await openSample(page, "contents");
	await choose(page, "marble TEXT");
	await expect(page.locator("#viewer canvas[data-painted]")).toBeVisible();
});

test("Firefox keeps a translation, and builds it", async ({ page }) => {
	await page.goto("./");
	await page.locator("[data-tab=text]").click();
	await page.locator("#text-grid [role=rowgroup] [role=row]").first().click();
	await page.locator("#text-translation").fill("Güzel akşam");
	await page.locator("#text-build").click();
	await expect(page.locator("#text-report")).toContainText("with 1 translated line");
	await page.reload();
	await page.locator("#continue-translation").click();
	await expect(page.locator("#text-grid")).toContainText("Güzel akşam");
});

test("Firefox hashes, and plays a made-up game", async ({ page }) => {
	await page.goto("hash/");
	await page.locator("#hash-input").fill("[assembly:/images/sprites/player.jpg].pc_jpeg");
	await expect(page.locator(".rrid").first()).toContainText("0056778EFC29F027");
	await page.goto("playground/");
	await expect(page.locator(".verdict").first()).toContainText("loads it from");
});
