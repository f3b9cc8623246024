// What the user has typed, built or found survives a reload, and nothing that they stored is replaced unasked.
import { mkdirSync, writeFileSync } from "node:fs";
import { addDeletion, build, typeNumber } from "./making.ts";
import { choose, drop, expect, give, madeUp, openFolder, openSample, reload, rows, test, verdict } from "./site.ts";

test("a build, its files and what was typed for it survive a reload, and the game reopens", async ({ page }, info) => {
	mkdirSync(info.outputPath("mine"));
	writeFileSync(info.outputPath("mine/00962CB9FEA57C86.LOCR"), "text");
	await openSample(page, "modded");
	await choose(page, "guest_list.json");
	await page.locator("#pick-chosen").click();
	await drop(page, info.outputPath("mine"));
	await expect(page.locator("#panel-build")).toContainText("2 resources");
	await page.getByRole("button", { name: "References" }).last().click();
	await page.locator("#panel-build textarea:visible").fill("00AAAAAAAAAAAAAA");
	await typeNumber(page, "133");
	await reload(page);
	await expect(page.locator("#continue-build")).toBeVisible();
	await page.getByRole("button", { name: "Reopen Sample" }).click();
	await page.locator("#tab-build").click();
	await expect(page.locator("#build-save")).toHaveText("Save My project.zip");
	await expect(page.locator("#panel-build [data-slot=instruction]")).toContainText("copy chunk3patch133.rpkg and");
	await expect(page.locator("#panel-build")).toContainText("2 resources");
	await expect(page.locator("#panel-build textarea:visible")).toHaveValue("00AAAAAAAAAAAAAA");

	// What was typed for a resource that has gone does not stand in the way of a build.
	await page.locator("#build-clear").click();
	await addDeletion(page, "007C2FAF31687669");
	expect(Object.values(await build(page))).toEqual([{ "007C2FAF31687669": null }]);
});

test("a dropped game reopens in one click, and asks for what it cannot bring back", async ({ page }) => {
	await page.goto("./");
	await drop(page, madeUp("modded"));
	await drop(page, madeUp("mod.zip"));
	await expect(page.locator(".titlebar h1")).toHaveText("modded + mod.zip");
	await page.locator("#close").click();
	await page.getByRole("button", { name: "Reopen modded + mod.zip" }).click();
	await expect(page.locator(".titlebar h1")).toHaveText("modded + mod.zip");
	await choose(page, "00A2D1CF915BA8CE");
	await expect(verdict(page)).toContainText("chunk0patch300.rpkg");
	await page.locator("#open-files").setInputFiles(madeUp("modded/Runtime/chunk0patch100.rpkg"));
	await expect(page.locator(".titlebar h1")).toContainText("chunk0patch100.rpkg");
	await page.locator("#close").click();
	await page.locator("#reopen").click();
	await expect(page.locator(".titlebar h1")).toHaveText("modded + mod.zip");
	await expect(page.locator(".notice", { hasText: "“chunk0patch100.rpkg” was open too" })).toBeVisible();
});

test("the manual opens beside an open game, not over it", async ({ page, context }) => {
	await openSample(page, "modded");
	await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Docs" }).click()]);
	await expect(rows(page).first()).toBeVisible();
});

test("a small list adds to the remembered one, and a large one asks", async ({ page }) => {
	const status = page.locator("#names-status");
	const large = (hint: string) => `00A2D1CF915BA8CE.GFXI,${hint}\n${"#".repeat(9 * 2 ** 20)}`;
	await openFolder(page, madeUp("modded"));
	await give(page, "hash_list.txt", large("banner"));
	await expect(status).toHaveText("1 name, 0 verified");
	await give(page, "ids.txt", "00A2D1CF915BA8CE.GFXI\n");
	await give(page, "found-paths.txt", "007C2FAF31687669.GFXI,screen\n");
	await expect(status).toHaveText("2 names, 0 verified");
	await expect(page.locator("#names")).toHaveAttribute("data-remembered");
	await give(page, "newer.txt", large("flag"));
	await expect(page.getByRole("button", { name: "Replace it" })).toBeVisible();
	await openFolder(page, madeUp("modded"));
	await expect(status).toHaveText("2 names, 0 verified");
	await page.locator("#search").fill("banner");
	await expect(rows(page)).toHaveCount(4);
});

test("a damaged list gets its error alone", async ({ page }) => {
	await page.goto("./");
	await give(page, "hash_list.sml", "\0\0nonsense");
	await expect(page.locator(".notice")).toHaveAttribute("data-tone", "error");
});

test("finds are kept, a new search starts from none, and Close stops it", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	await page.locator("#tab-find").click();
	await page.locator("#find-mode").selectOption("template");
	await page.locator("#find-template").fill("[assembly:/ui/menu/title.png].gfx");
	await page.locator("#find-start").click();
	await expect(page.locator("#panel-find [data-slot=found]")).toHaveText("Paths found: 1");
	await expect(page.locator("#find-start")).toHaveText("Start");
	await page.locator("#find-template").fill("[a:/{000000..999999}_{00000..99999}.prim].pc_prim");
	await page.locator("#find-start").click();
	await expect(page.locator("#panel-find [data-slot=found]")).toHaveText("Paths found: 0");
	await page.locator("#close").click();
	await expect.poll(() => page.workers().length).toBe(1);
	await openFolder(page, madeUp("modded"));
	await page.locator("#search").fill("title.png");
	await expect(rows(page)).toHaveCount(4);
});

test("the skip link leaves the playground's text in the address", async ({ page }) => {
	await page.goto("playground/");
	await page.locator("#contents .cm-content").fill("chunk7.rpkg");
	await expect(page).toHaveURL(/chunk7/);
	await page.locator("#skip").press("Enter");
	await page.reload();
	await expect(page.locator("#tree")).toContainText("chunk7.rpkg");
});
