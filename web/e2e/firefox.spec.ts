// The main flows, in the Firefox that is installed. Playwright can drive only a build of its own, so Puppeteer does it.
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { madeUp } from "./site.ts";

const executablePath = (process.env.PATH ?? "")
	.split(delimiter)
	.map((folder) => join(folder, "firefox-esr"))
	.find(existsSync);

const test = base.extend<{ firefox: Page }>({
	firefox: async ({ baseURL }, use) => {
		const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
		const page = await browser.newPage();
		const errors: unknown[] = [];
		page.on("pageerror", (error) => errors.push(error));
		page.setDefaultTimeout(90_000);
		await page.setViewport({ width: 1366, height: 650 });
		await page.goto(`${baseURL}`);
		await use(page);
		await browser.close();
		expect(errors).toEqual([]);
	},
});

test.skip(!executablePath, "firefox-esr is not installed");

const sees = (page: Page, selector: string, text: string) =>
	expect
		.poll(
			() =>
				page.evaluate(
					(selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent).join(),
					selector,
				),
			{ timeout: 90_000 },
		)
		.toContain(text);

const give = async (page: Page, ...paths: string[]) => (await page.$("input#open-files"))?.uploadFile(...paths);

test("Firefox opens a game, takes a mod, and says which copy wins", async ({ firefox: page }) => {
	// Firefox lets a driver neither choose a folder nor drop one.
	const runtime = madeUp("modded/Runtime");
	await give(page, ...readdirSync(runtime).map((name) => join(runtime, name)));
	await sees(page, "#check-strip", "1 warning");
	await give(page, madeUp("mod.zip"));
	await sees(page, "#inputs", "mod.zip");
	await page.locator("#tab-mods").click();
	await sees(page, "#mod-list", "mod.zip");
	await sees(page, "#mods-summary", "conflict");
	await page.locator("#tab-resources").click();
	await page.locator("#search").fill("00A2D1CF915BA8CE");
	await page.keyboard.press("Enter");
	await sees(page, "#detail .verdict", "chunk0patch300.rpkg");
});

test("Firefox looks inside resources, keeps a translation, and builds it", async ({ firefox: page }) => {
	await page.locator("[data-tab=resources]").click();
	await sees(page, "#viewer", "House");
	await page.locator("#search").fill("marble TEXT");
	await page.keyboard.press("Enter");
	await page.waitForSelector("#viewer canvas[data-painted]");
	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill("UI_QUIT");
	await page.keyboard.press("Enter");
	await sees(page, "#text-line", "Beenden");
	await page.locator("#text-translation").fill("Çıkış");
	await page.locator("#text-build").click();
	await sees(page, "#text-report", "with 1 translated line");
	await page.reload();
	await page.locator("#continue-translation").click();
	await sees(page, "#text-grid", "Çıkış");
});

test("Firefox hashes, and plays a made-up game", async ({ firefox: page, baseURL }) => {
	await page.goto(`${baseURL}hash/`);
	await page.locator("#hash-input").fill("[assembly:/images/sprites/player.jpg].pc_jpeg");
	await sees(page, ".rrid", "0056778EFC29F027");
	await page.goto(`${baseURL}playground/`);
	await sees(page, ".verdict", "loads it from");
});
