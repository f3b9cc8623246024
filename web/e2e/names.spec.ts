import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { choose, column, expect, madeUp, openFolder, openSample, rows, test, verdict } from "./site.ts";

const title = "[assembly:/ui/menu/title.png].pc_gfx";
const list = `00A2D1CF915BA8CE.GFXI,${title}\n007C2FAF31687669.GFXI,a loading screen\n`;
const gzipped = { name: "hash_list.txt.gz", mimeType: "application/gzip", buffer: gzipSync(list) };

async function dropList(page: Page) {
	await page.locator("#open-files").setInputFiles(gzipped);
	await expect(page.locator("#names-status")).toHaveText("2 names, 1 verified");
	await expect(page.locator("#names")).toHaveAttribute("data-remembered");
}

test("a hash list names resources, is remembered, and can be forgotten", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	await expect(page.locator("#no-names")).toBeVisible();
	await dropList(page);
	await choose(page, "loading screen");
	await expect(page.locator("#detail")).toContainText("Hint, not the path: a loading screen");

	await page.goto("hash/");
	await page.locator("#hash-input").fill("00a2d1cf915ba8ce.GFXI");
	await expect(page.locator("#working .hashed")).toHaveText(title);

	await openFolder(page, madeUp("modded"));
	await page.locator("#search").fill("menu title");
	await expect(rows(page)).toHaveCount(4);
	await page.locator("#forget-names").click();
	await expect(rows(page)).toHaveCount(0);
	await openFolder(page, madeUp("modded"));
	await expect(page.locator("#no-names")).toBeVisible();
});

test("the community's own archives load", async ({ page }) => {
	test.skip(!process.env.PACKICE_REAL_FILES, "needs the real files");
	await openFolder(page, madeUp("modded"));
	const give = (name: string) =>
		page.locator("#open-files").setInputFiles(`${process.env.PACKICE_REAL_FILES}/names/${name}`);
	const status = page.locator("#names-status");
	await give("latest-hashes.7z");
	await expect(status).toHaveText(/^116,720 names/);
	await give("hash_list.sml");
	await expect(page.locator(".notice")).toContainText("in place of latest-hashes.7z");
	await expect(status).toHaveAttribute("title", "latest-hashes.7z");
	await page.getByRole("button", { name: "Replace it" }).click();
	await expect(status).toHaveAttribute("title", "hash_list.sml");
	await expect(status).toHaveText(/^\d+,\d{3} names/);
});

test("references are links both ways, and Back returns", async ({ page }) => {
	await openSample(page, "modded");
	await choose(page, "harbour entitytemplate");
	const name = page.locator("#detail .name");
	await expect(page.locator("#detail .path").first()).toContainText("harbour");
	const start = (await name.textContent()) ?? "";
	await page.locator("[data-slot=uses] li button").first().click();
	await expect(name).not.toHaveText(start);
	await expect(page.locator("[data-slot=usedBy]")).toContainText("harbour");
	await page.goBack();
	await expect(name).toHaveText(start);
	await page.getByRole("button", { name: "Show everything that it needs" }).click();
	await expect(page.locator("#needs")).toContainText(/[KM]B · \d+ resources: .*from harbour \(chunk2\)/);
});

test("the folder tree and the size map filter the table, which saves as CSV", async ({ page }) => {
	await openSample(page, "modded");
	await page.locator("#folders-panel summary").click();
	await page.locator("#folders button[value='assembly:/']").click();
	await page.locator("#folders button[value='assembly:/ui/']").click();
	await page.locator("#treemap-by").selectOption("type");
	await page.locator("#treemap button", { hasText: "GFXI" }).click();
	await expect.poll(async () => new Set(await column(page, "type").allTextContents())).toEqual(new Set(["GFXI"]));
	const saving = page.waitForEvent("download");
	await page.getByRole("button", { name: "Save as CSV" }).click();
	const lines = readFileSync(await (await saving).path(), "utf8")
		.trim()
		.split("\r\n")
		.slice(1);
	await expect(page.locator("#row-count")).toHaveText(`${lines.length} of 88 rows`);
	expect(lines.filter((line) => !/assembly:\/ui\/.*,GFXI,/.test(line))).toEqual([]);
});

test("a mod's ZIP opens on top of the game", async ({ page }) => {
	await openSample(page, "modded");
	await page.locator("#open-files").setInputFiles(madeUp("mod.zip"));
	await expect(page.locator("#tree")).toContainText("chunk0patch300.rpkg");
	await choose(page, title);
	await expect(verdict(page)).toHaveText("The game loads it from chunk0patch300.rpkg.");
});

test("the last of more rows than a browser can scroll is reached by wheel, scrollbar and keyboard", async ({
	page,
}, info) => {
	// A version 1 base of empty resources whose IDs count up from 1.
	const count = 1_600_000;
	const bytes = Buffer.alloc(16 + 44 * count);
	bytes.write("GKPR");
	for (const [i, value] of [count, 20 * count, 24 * count].entries()) bytes.writeUInt32LE(value, 4 + 4 * i);
	for (let i = 0; i < count; i++) {
		bytes.writeUInt32LE(i + 1, 16 + 20 * i);
		bytes.writeUInt32LE(bytes.length, 24 + 20 * i);
	}
	writeFileSync(info.outputPath("chunk0.rpkg"), bytes);
	await page.goto("./");
	await page.locator("#open-files").setInputFiles(info.outputPath("chunk0.rpkg"));
	await expect(page.locator("#row-count")).toHaveText("1,600,000 rows");
	await page.locator("#grid").hover();
	await page.mouse.wheel(0, 3 * 28);
	await expect(column(page, "id").first()).toHaveText("0000000000000004");
	await page.locator("#grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
	await expect(column(page, "id").last()).toHaveText("0000000000186A00");
	await expect(rows(page).last()).toBeInViewport({ ratio: 1 });
	await page.locator("#grid").press("Home");
	await expect(page.locator("#detail .name")).toHaveText("0000000000000001");
	await page.locator("#grid").press("End");
	await page.locator("#grid").press("ArrowUp");
	await expect(page.locator("#detail .name")).toHaveText("00000000001869FF");
});

test("a worker that dies is replaced, and one that is closed is ended", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	await dropList(page);
	const replaced = page.waitForEvent("worker");
	await page.workers()[0]?.evaluate(() => void Promise.reject(new Error("it ran out of memory")));
	const second = await replaced;
	await expect(page.locator(".notice")).toContainText("started again with what was open");
	await page.locator("#search").fill("menu title");
	await expect(rows(page)).toHaveCount(4);
	const ended = second.waitForEvent("close");
	await page.locator("#close").click();
	await ended;
});
