import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { createProject, returnTo } from "./making.ts";
import { illustrate } from "./screenshots.ts";
import { drop, expect, give, openSample, reload, saveWith, test, verdict } from "./site.ts";
import { cells, chooseLine, field, lines, progress, report, saveSheet, translate } from "./translating.ts";

async function openText(page: Page) {
	await openSample(page, "contents");
	await page.locator("#tab-text").click();
	await expect(progress(page)).toContainText("of 12 translated");
}

/** The sample's sheet, with a translation after each of some sources. */
async function filledSheet(page: Page, translations: Record<string, string>) {
	let sheet = readFileSync(await saveSheet(page, "csv"), "utf8");
	for (const [source, text] of Object.entries(translations)) sheet = sheet.replace(`${source},,`, `${source},${text},`);
	return sheet;
}

test("a line is found in any language, leads to its resource and its mod, and is translated", async ({ page }) => {
	await openText(page);
	await page.locator("#text-search").pressSequentially("KELLER");
	await expect(cells(page, "in")).toHaveText(["German"]);
	await expect(lines(page).locator("mark")).toHaveText("Keller");
	await lines(page).click();
	await expect(page.locator("#text-line [data-slot=source]")).toHaveText("They say the cellar is never locked.");
	await expectAccessible(page);

	await page.locator("#text-line [data-slot=resource]").click();
	await expect(verdict(page)).toContainText("chunk3patch150.rpkg");
	await page.goBack();
	await expect(page.locator("#text-search")).toHaveValue("KELLER");
	await page.getByRole("button", { name: "from the mod chunk3patch150.rpkg" }).click();
	await expect(page.locator("#mod-list [data-slot=name]:focus")).toHaveText("chunk3patch150.rpkg");

	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill("always locked");
	await expect(page.locator("#text-none")).toContainText("No line matches.");

	// Work from another source language is mentioned, and a script is judged as it is typed.
	await translate(page, "UI_PLAY", "العب");
	await expect(page.locator("#text-problem")).toContainText("right-to-left");
	await page.locator("#text-language").selectOption("fr");
	await expect(page.locator("#panel-text")).toContainText("You also have 1 line translated from English.");
});

test("a sheet is saved, filled and built, and its line then wins in the game", async ({ page }) => {
	await openText(page);
	await give(
		page,
		"turkish.csv",
		await filledSheet(page, { Quit: "Çıkış", "Has anyone seen our host?": "Ev sahibi?" }),
	);
	await expect(report(page)).toContainText("Took 2 translations from turkish.csv");
	const zip = await saveWith(page, page.locator("#text-build"));
	await expect(report(page)).toContainText(/Built My project\.zip: .* with 2 translated lines/);
	await expect(report(page)).toContainText("No game has loaded");
	await expectAccessible(page);

	// The project that made a build reads the game without it, so another looks at the result.
	await createProject(page, "Another");
	await expect(progress(page)).toHaveText("0 of 12 translated");
	await drop(page, zip);
	await expect(page.locator("#inputs")).toContainText("My project.zip");
	await page.locator("#tab-text").click();
	await chooseLine(page, "ev sahibi");
	await expect(page.locator("#text-line [data-slot=source]")).toHaveText("Ev sahibi?");
	await expect(page.locator("#text-line")).toContainText("from the mod My project.zip");
	await page.locator("#text-line [data-slot=resource]").click();
	await expect(verdict(page)).toContainText("chunk3patch151.rpkg");
	await expect(page.locator("#viewer")).toContainText("Ev sahibi?");
});

test("markup is checked as it is typed, and a line stays in a filter that it has left", async ({ page }) => {
	await openText(page);
	await page.locator("#text-filter").selectOption("untranslated");
	await chooseLine(page, "UI_FOUND");
	await page.keyboard.press("Enter");
	await page.keyboard.type("{0} / <b>{1}");
	await expect(page.locator("#text-problem")).toHaveText("The translation lacks </b>.");
	await expect(cells(page, "state")).toHaveText(["suspect"]);
	await page.keyboard.type("</b> bulundu ");
	await expect(cells(page, "state")).toHaveText(["translated"]);
	await expect(page.locator("#text-problem")).toBeHidden();
	await expect(field(page)).toHaveValue("{0} / <b>{1}</b> bulundu ");
	await expect(lines(page).locator("b")).toHaveCount(0);
});

test("a line that is clicked, once or twice, takes what is typed next", async ({ page }) => {
	await openText(page);
	await lines(page).nth(0).click();
	await page.keyboard.type("Bir iki");
	await lines(page).nth(1).dblclick();
	await expect(field(page)).toBeFocused();
	await page.keyboard.type("Üç");
	await expect(cells(page, "translated").nth(0)).toHaveText("Bir iki");
	await expect(cells(page, "translated").nth(1)).toHaveText("Üç");
});

test("lines typed one after another each get their own text, and survive a reload and Close @manual", async ({
	page,
}) => {
	await openText(page);
	await chooseLine(page, "UI_");
	await page.keyboard.press("Enter");
	const typed = ["Oyna", "Ayarlar", "{0} / {1} keşfedildi"];
	for (const text of typed) {
		await page.keyboard.type(text);
		await page.keyboard.press("Control+Enter");
	}
	await expect(cells(page, "translated")).toHaveText([...typed, "", ""]);
	await page.keyboard.press("Control+ArrowUp");
	await expect(field(page)).toHaveValue("{0} / {1} keşfedildi");
	await illustrate(page, "text");

	await reload(page);
	await page.locator("#continue-translation").click();
	await expect(progress(page)).toHaveText("3 of 12 translated");
	await expect(page.locator("#text-build")).toBeHidden();
	expect(readFileSync(await saveSheet(page, "po"), "utf8")).toContain('msgstr "{0} / {1} keşfedildi"');
	await page.locator("#close").click();
	await page.locator("[data-sample=contents]").click();
	await page.locator("#tab-text").click();
	await page.locator("#text-filter").selectOption("translated");
	await expect(cells(page, "translated")).toHaveText(typed);
});

test("what is typed as the page goes is there when it returns", async ({ page }) => {
	await openText(page);
	await chooseLine(page, "UI_PLAY");
	page.on("dialog", (dialog) => dialog.accept());
	const reloaded = page.waitForEvent("load");
	await field(page).evaluate((field: HTMLTextAreaElement) => {
		addEventListener("pagehide", () => Object.assign(field, { value: "Oyna" }).dispatchEvent(new Event("input")), true);
		location.reload();
	});
	await reloaded;
	await page.locator("#continue-translation").click();
	await expect(cells(page, "translated").filter({ hasText: "Oyna" })).toHaveCount(1);
});

test("lines are filled, brought back in a workbook, and built as a framework mod", async ({ page }) => {
	await openText(page);
	await translate(page, "Enjoy the evening", "İyi akşamlar.");
	await page.getByRole("button", { name: "Fill 1 identical line" }).click();
	await expect(cells(page, "translated")).toHaveText(["İyi akşamlar.", "İyi akşamlar."]);
	await page.locator("#project-undo").click();
	await expect(cells(page, "translated")).toHaveText(["İyi akşamlar.", ""]);

	// A workbook comes back, and replaces what was typed since only when asked.
	await translate(page, "UI_QUIT", "=1+1");
	const workbook = await saveSheet(page, "xlsx");
	await translate(page, "UI_QUIT", "Çık");
	await drop(page, workbook);
	await expect(report(page)).toContainText("You have translated 1 line differently here");
	await expect(cells(page, "translated")).toHaveText(["Çık"]);
	await page.getByRole("button", { name: "Use the sheet's text instead" }).click();
	await expect(cells(page, "translated")).toHaveText(["=1+1"]);
	await report(page).getByRole("button", { name: "Dismiss" }).click();
	await expect(field(page)).toHaveValue("=1+1");

	// A framework mod is built, and is one when it is dropped.
	await translate(page, "UI_QUIT", "Çıkış");
	await page.locator("#text-options-open").click();
	await page.locator("#text-as-mod").check();
	await page.locator("#text-mod-name").fill("Turkish");
	await page.keyboard.press("Escape");
	const zip = await saveWith(page, page.getByRole("button", { name: "Build the mod" }));
	expect(zip).toMatch(/Turkish\.zip$/);
	await drop(page, zip);
	await expect(page.locator("#mod-list")).toContainText("Turkish");
});

test("a bad sheet is named with its cause, and the good one beside it is taken", async ({ page }) => {
	await openText(page);
	const good = await filledSheet(page, { Quit: "Sortie" });
	const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });
	await page
		.locator("#open-files")
		.setInputFiles([
			file("old.csv", Buffer.from("key,translation\n00962CB9FEA57C86:1CB77707,é", "latin1")),
			file("broken.xlsx", Buffer.from("PK\x03\x04 and no more")),
			file("good.csv", Buffer.from(good)),
		]);
	await expect(report(page)).toContainText("Took 1 translation from good.csv");
	await expect(page.locator("#notices")).toContainText("old.csv: line 2 is not UTF-8 text");
	await expect(page.locator("#notices")).toContainText("broken.xlsx: it is damaged");
});

test("lines that a sheet has not seen stay new through typing and another import", async ({ page }) => {
	const filter = page.locator("#text-filter");
	await openText(page);
	const whole = await filledSheet(page, { Quit: "Çıkış" });
	// With two rows left, the rest of the game is as an update would add it.
	const old = whole.split("\n").filter((row, at) => at === 0 || /UI_QUIT|UI_PLAY/.test(row));
	await give(page, "old.csv", old.join("\n"));
	await expect(filter).toContainText("New to the translation (10)");
	await translate(page, "UI_OPTIONS", "Ayarlar");
	await give(page, "whole.csv", whole);
	await expect(report(page)).toContainText("whole.csv");
	await expect(filter).toContainText("New to the translation (9)");
	expect(readFileSync(await saveSheet(page, "csv"), "utf8").match(/,new$/gm)).toHaveLength(9);

	await page.locator("#text-search").fill("");
	await filter.selectOption("new");
	await page.getByRole("button", { name: "Mark new lines as seen" }).click();
	await expect(lines(page)).toHaveCount(0);
	await page.locator("#project-undo").click();
	await expect(lines(page)).toHaveCount(9);
});

test("two tabs work on one translation, and neither writes over the other", async ({ page, context }) => {
	await openText(page);
	const second = await context.newPage();
	await openText(second);
	await translate(page, "UI_PLAY", "Oyna");
	// This tab had no project yet, so it joins the one that the other has begun.
	await returnTo(second);
	await expect(progress(second)).toHaveText("1 of 12 translated");
	await translate(second, "UI_QUIT", "Çıkış");
	await translate(page, "UI_OPTIONS", "Ayarlar");
	await reload(page);
	await page.locator("#continue-translation").click();
	await expect(progress(page)).toHaveText("3 of 12 translated");
});

test("the Text tab fits a phone", async ({ page }) => {
	await page.setViewportSize({ width: 360, height: 740 });
	await openText(page);
	await translate(page, "cellar", "Mahzen hiç kilitlenmezmiş.");
	await page.locator("#text-options-open").click();
	await expect(page.locator("#text-options")).toBeInViewport({ ratio: 1 });
	expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("what is brought in as a sheet and is none changes no game", async ({ page }) => {
	await openText(page);
	const sheet = await filledSheet(page, { Quit: "Sortie" });
	const bring = (name: string, text: string) =>
		page.locator("#text-sheets").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
	await bring("junk.rpkg", "\0\0junk");
	await expect(page.locator("#notices")).toContainText("junk.rpkg: it is not a translation sheet");
	await expect(page.locator(".titlebar h1")).not.toContainText("junk");
	await bring("good.csv", sheet);
	await expect(report(page)).toContainText("Took 1 translation from good.csv");
	await bring("good.csv", sheet);
	await expect(report(page)).toContainText("You already have 1 translation from good.csv");
});
