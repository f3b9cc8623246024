// Hostile names, files that misbehave, and browsers that withhold something.

import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { showShared } from "./mods-tab.ts";
import { choose, column, drop, expect, madeUp, openFolder, rows, storageFaults, test, verdict } from "./site.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const markup = "<img src=x onerror=alert(1)>";
/** A partition's name ends at a space. */
const tag = "<img>";
const title = "00A2D1CF915BA8CE";
const errors = (page: Page) => page.locator(".notice[data-tone=error]");
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
const text = (name: string, content: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function expectAsText(place: Locator, name: string) {
	await expect(place).toContainText(name);
	await expect(place.page().locator("img[onerror], main img:not([alt])")).toHaveCount(0);
}

async function saved(button: Locator) {
	const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
	return readFileSync(await download.path(), "latin1");
}

test("hostile file names, partition names and hints stay text", async ({ page }, info) => {
	const game = info.outputPath(markup);
	cpSync(madeUp("modded/Runtime"), game, { recursive: true });
	cpSync(`${game}/chunk0patch100.rpkg`, `${game}/${markup}.rpkg`);
	cpSync(`${game}/chunk0patch100.rpkg`, `${game}/=cmd().rpkg`);
	const partitions = [tag, "=cmd()", "../x", "villa", "observatory"].map(
		(name, i) => `@partition name=${name} parent=${i ? tag : "none"} type=standard patchlevel=310\n`,
	);
	writeFileSync(`${game}/packagedefinition.txt`, partitions.join(""));
	await openFolder(page, game);
	await expectAsText(page.locator(".titlebar h1"), markup);
	await expectAsText(page.locator("#tree"), `${tag} (chunk0)`);
	const [first, second] = [...new Set(await column(page, "id").allTextContents())].filter((id) => id !== title);
	const hints = `${title}.GFXI,${markup}\n${first}.GFXI,=cmd()\n${second}.GFXI,../x\n`;
	await page.locator("#open-files").setInputFiles(text("hash_list.txt", hints));
	await expect(page.locator("#names-status")).toContainText("3 names");

	const csv = await saved(page.getByRole("button", { name: "Save as CSV" }));
	expect(csv).toContain("'=cmd()");
	expect(csv).not.toMatch(/(^|,)"?=/m);
	await page.locator("[data-extract=listed]").click();
	await page.getByLabel("Name files by path").check();
	expect(await saved(page.locator("#extract [data-slot=save]"))).not.toMatch(/\.\.\/x|<img/);

	await choose(page, title);
	await expectAsText(rows(page).first(), markup);
	await expectAsText(page.locator("#detail"), `Hint, not the path: ${markup}`);
	await showShared(page);
	await expectAsText(page.locator("#shared"), markup);
	await page.getByRole("tab", { name: "Check" }).click();
	await expectAsText(page.locator("#panel-check"), `${markup}.rpkg`);
	await page.locator("#copy-report").click();
	await expect.poll(() => clipboard(page)).toContain("onerror");
	// The report is Markdown, where only code and escaped text are safe from becoming HTML.
	expect((await clipboard(page)).replace(/(`+)[\s\S]*?\1|\\./g, "")).not.toContain("<img");
});

test("hostile C4 names stay text, also through a share link", async ({ page }, info) => {
	const data = info.outputPath("Data");
	for (const folder of ["=cmd()", markup]) {
		mkdirSync(`${data}/${folder}`, { recursive: true });
		writeFileSync(`${data}/${folder}/${markup}.txt`, folder);
	}
	await openFolder(page, data);
	await expectAsText(page.locator("#tree"), markup);
	await expectAsText(rows(page).first(), markup);
	expect(await saved(page.getByRole("button", { name: "Save as CSV" }))).not.toMatch(/(^|,)"?=/m);
	await choose(page, "onerror");
	await expectAsText(page.locator("#detail .name"), markup);
	await page.locator("#share-story").click();
	await expectAsText(page.locator("#story pre"), "<img src");
	await page.locator("#story").getByRole("button", { name: "Copy link" }).click();
	await expect(page.locator("#toast")).toHaveText("Copied the link");
	const link = await clipboard(page);
	expect(link).not.toMatch(/[<> ]/);
	await page.goto(link);
	await expectAsText(page.getByRole("textbox", { name: "Packages or Data folder" }), "<img src");
	await expect(page.locator("#playground")).toContainText("a file name cannot hold");
});

test("a file that changes on disk is named, never read, and works once opened again", async ({ page }, info) => {
	const game = info.outputPath("game");
	cpSync(madeUp("modded"), game, { recursive: true, preserveTimestamps: true });
	await openFolder(page, game);
	await expect(page.locator("#check-strip")).toContainText("1 warning");
	appendFileSync(`${game}/Runtime/chunk0patch200.rpkg`, "more");
	await choose(page, title);
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
	await page.locator("[data-extract=listed]").click();
	await page.locator("#extract [data-slot=save]").click();
	await expect(errors(page)).toContainText(/chunk0patch200\.rpkg.*changed on disk.*Open it again/);
	await page.locator("#open-folder").setInputFiles(game);
	await expect(page.locator("#jobs > *")).toHaveCount(0);
	await page.locator("[data-extract=listed]").click();
	expect(await saved(page.locator("#extract [data-slot=save]"))).toContain("chunk0patch200/");
});

test("a folder of 20,000 unrelated files is turned away in one message", async ({ page }, info) => {
	for (let i = 0; i < 20_000; i++) {
		const folder = info.outputPath("Photos", `${i % 20}`);
		if (i < 20) mkdirSync(folder, { recursive: true });
		writeFileSync(`${folder}/${i}.jpg`, "");
	}
	await page.goto("./");
	await drop(page, info.outputPath("Photos"));
	await expect(page.locator(".notice")).toHaveCount(1, { timeout: 80_000 });
	await expect(page.locator(".notice")).toContainText(".rpkg");
	await page.locator("[data-sample=modded]").click();
	await expect(rows(page).first()).toBeVisible();
});

for (const [state, fault] of Object.entries(storageFaults)) {
	test(`with storage ${state}, a hash list works for the visit`, async ({ page }) => {
		await page.addInitScript(fault);
		await openFolder(page, madeUp("modded"));
		await page.locator("#open-files").setInputFiles(text("hash_list.txt", `${title}.GFXI,a banner\n`));
		await expect(page.locator(".notice")).toContainText("They last until you leave");
		await page.locator("#close").click();
		await page.locator("#open-folder").setInputFiles(madeUp("modded"));
		await page.locator("#search").fill("banner");
		await expect(rows(page)).toHaveCount(4);
		await page.locator("#forget-names").click();
		await expect(rows(page)).toHaveCount(0);
	});
}

test("without WebAssembly each tool says so at once, and the manual can be read", async ({ page, context }) => {
	await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
	await context.route(/worker-\w+\.js/, async (route) => {
		const response = await route.fetch();
		await route.fulfill({ response, body: `delete globalThis.WebAssembly;${await response.text()}` });
	});
	for (const route of ["./", "hash/", "playground/"]) {
		await page.goto(route);
		await expect(errors(page)).toContainText("WebAssembly switched off");
	}
	await page.goto("docs/limits/");
	await expect(page.getByRole("heading", { name: "In the browser" })).toBeVisible();
});

test("strings and the names of entities stay text", async ({ page }) => {
	const contents = `lifelike
chunk0.rpkg
  adds [a:/menu.textlist].localized-textlist
    says KEY = ${markup}
  adds [a:/hall.entity].entitytemplate
    needs [a:/hall.entity].entityblueprint
    entity ${tag} m_sName = ${markup}
  adds [a:/hall.entity].entityblueprint`;
	await page.goto(`./#v=1&${new URLSearchParams({ system: "glacier", contents })}&end`);
	await choose(page, "LOCR");
	await expectAsText(page.locator("#viewer"), markup);
	await choose(page, "TBLU");
	await expectAsText(page.locator("#viewer"), tag);
	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill("onerror");
	await page.locator("#text-search").press("Enter");
	await expectAsText(page.locator("#text-grid"), markup);
	await expectAsText(page.locator("#text-line"), markup);
});
