// An action acts on what the user chose, however quick they are, and Back returns to it.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { contentsOf } from "./built.ts";
import { hold } from "./hold.ts";
import { typeNumber } from "./making.ts";
import { modRow, shared, showShared } from "./mods-tab.ts";
import { choose, column, drop, expect, madeUp, openFolder, openSample, rows, saveWith, test, verdict } from "./site.ts";

const facts = (page: Page) => page.locator("#detail .facts");

test("a reference, Back, its needs and Extract keep to the chosen partition's copy", async ({ page }) => {
	const both = "\nadds [a:/door.prim].prim\nneeds [a:/paint.mi].mi\nadds [a:/paint.mi].mi";
	const contents = encodeURIComponent(`chunk0.rpkg\nchunk1.rpkg${both}\nchunk2.rpkg${both}`);
	await page.goto(`./#v=1&system=glacier&contents=${contents}&end`);
	await rows(page).filter({ hasText: "door" }).filter({ hasText: "chunk2.rpkg" }).click();
	await page.locator("[data-slot=uses] li button").click();
	await expect(facts(page)).toContainText(/chunk2\.rpkg.*MATI/);
	await page.goBack();
	await expect(facts(page)).toContainText(/chunk2\.rpkg.*PRIM/);
	await page.getByRole("button", { name: "Show everything that it needs" }).click();
	await expect(column(page, "source")).toHaveText(["chunk2.rpkg", "chunk2.rpkg"]);

	await page.locator("[data-extract=chosen]").click();
	await page.locator("#extract [data-slot=scope]").selectOption("needs");
	const [download] = await Promise.all([
		page.waitForEvent("download"),
		page.locator("#extract [data-slot=save]").click(),
	]);
	const archive = readFileSync(await download.path(), "latin1");
	expect(archive).toContain("chunk2/MATI/");
	expect(archive).not.toContain("chunk1/");
	await page.goBack();
	await expect(rows(page)).toHaveCount(4);
});

test("Back returns from a shared resource to the list of them", async ({ page }) => {
	await openSample(page, "modded");
	await showShared(page);
	await page.locator("#shared-search").fill("gfxi");
	await expect(shared(page)).toHaveCount(1);
	await shared(page).locator("button[data-slot=name]").click();
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
	await page.goBack();
	await expect(page.locator("#shared-search")).toBeVisible();
	await expect(page.locator("#shared-search")).toHaveValue("gfxi");
});

test("Enter waits for the search that was typed", async ({ page }) => {
	await openSample(page, "modded");
	const search = await hold(page, "rows", () => page.locator("#search").fill("00A2D1CF915BA8CE"));
	await page.keyboard.press("Enter");
	await search.release();
	await expect(page.locator("#detail .name")).toHaveText("00A2D1CF915BA8CE");
});

test("Save takes the number and the references that were just typed", async ({ page }) => {
	await openSample(page, "modded");
	await choose(page, "guest_list.json");
	await page.locator("#pick-chosen").click();
	await page.getByRole("button", { name: "References" }).click();
	await page.locator("#panel-build textarea:visible").fill("[assembly:/ui/menu/title.png].gfx");
	await typeNumber(page, "130");
	expect(contentsOf(await saveWith(page, page.locator("#build-save")))).toMatchObject({
		"Runtime/chunk3patch130.rpkg": { resources: [{ references: [{ id: "00A2D1CF915BA8CE" }] }] },
	});
});

test("the point of view and the project outlast another drop and a new worker", async ({ page }) => {
	await openSample(page, "modded");
	await page.locator("#from").selectOption("chunk3");
	await choose(page, "guest_list.json");
	await page.locator("#pick-chosen").click();
	await expect(page.locator("#panel-build")).toContainText("copy chunk3patch121.rpkg");
	await drop(page, madeUp("mod.zip"));
	await expect(page.locator(".titlebar h1")).toContainText("mod.zip");
	const replaced = page.waitForEvent("worker");
	await page.workers()[0]?.evaluate(() => void Promise.reject(new Error("it ran out of memory")));
	await replaced;
	await page.locator("#build-deletion").fill("00AAAAAAAAAAAAAA");
	await page.locator("#build-delete").click();
	await expect(page.locator("#panel-build")).toContainText("1 resource and 1 deletion");
	await page.locator("#tab-mods").click();
	await expect(modRow(page, "mod.zip")).toContainText("chunk0patch300.rpkg");
	await page.locator("#tab-resources").click();
	await expect(page.locator("#from")).toHaveValue("chunk3");
});

test("a hash list is taken from a ZIP, and offered from a game's folder", async ({ page }, info) => {
	const game = info.outputPath("Game");
	cpSync(madeUp("modded"), game, { recursive: true });
	mkdirSync(`${game}/Tools`);
	writeFileSync(`${game}/Tools/hash_list.txt`, "007C2FAF31687669.GFXI,one\n00AAAAAAAAAAAAAA.GFXI,two\n");
	await openFolder(page, game);
	await expect(page.locator(".notice")).toContainText("Game/Tools/hash_list.txt looks like a hash list");
	await page.getByRole("button", { name: "Use it" }).click();
	await expect(page.locator("#names-status")).toContainText("2 names");

	await page.locator("#forget-names").click();
	await drop(page, madeUp("hashes.zip"));
	await expect(page.locator("#names-status")).toHaveText("1 name");
	await expect(page.locator(".titlebar h1")).toHaveText("Game");
});

for (const [route, field] of [
	["hash/#v=1&text=linked&end", "#hash-input"],
	["playground/", "#contents .cm-content"],
] as const) {
	test(`what is typed at ${route} while the module loads stays`, async ({ page, context }) => {
		let arrive = () => {};
		const arrived = new Promise<void>((resolve) => {
			arrive = resolve;
		});
		await context.route(/(hasher|explorer)-\w+\.wasm/, (request) => arrived.then(() => request.continue()));
		await page.goto(route);
		await page.locator(field).fill("chunk7.rpkg");
		arrive();
		await expect(page).toHaveURL(/chunk7\.rpkg/);
		await expect(page.locator("#main")).toContainText("chunk7.rpkg");
		await expect(page.locator("#main")).not.toContainText("linked");
	});
}
