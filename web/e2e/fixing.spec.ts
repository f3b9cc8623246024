import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { illustrate } from "./screenshots.ts";
import { choose, expect, madeUp, openSample, realOr, reload, test, verdict } from "./site.ts";

const editor = (page: Page) => page.locator("#editor");

async function saved(page: Page) {
	const saving = page.waitForEvent("download");
	await editor(page).getByRole("button", { name: "Save", exact: true }).click();
	const download = await saving;
	return { name: download.suggestedFilename(), mimeType: "text/plain", buffer: readFileSync(await download.path()) };
}

test("a patch above its level is explained, fixed, saved, and then wins @manual", async ({ page }) => {
	await openSample(page, "broken");
	await expect(page.locator("#check-strip")).toContainText("errors");
	await page.getByRole("button", { name: "See why, and how to fix it" }).click();
	const finding = page.locator("#panel-check li", { hasText: "patch-above-level" });
	await expect(finding).toContainText(/chunk3patch10\.rpkg never loads.*villa.*2/);
	await illustrate(page, "check");
	await finding.getByRole("button", { name: "Raise the patch levels" }).click();
	await expect(editor(page).locator("del")).toHaveText(/name=villa.*patchlevel=2$/);
	await expect(editor(page).locator("ins")).toHaveText(/name=villa.*patchlevel=310$/);
	const file = await saved(page);
	await editor(page).getByRole("button", { name: "Close" }).click();

	await page.locator("#open-files").setInputFiles(file);
	await expect(finding).toHaveCount(0);
	await page.getByRole("tab", { name: "Resources" }).click();
	await choose(page, "guest_list.json");
	await expect(verdict(page)).toHaveText("The game loads it from chunk3patch10.rpkg.");
});

test("a healthy game is told so, and its definition is not replaced by text that is none", async ({ page }) => {
	await openSample(page, "contents");
	await expect(page.locator("#check-strip")).toContainText("No problems found");
	await page.getByRole("button", { name: "What was checked" }).click();
	await expect(page.locator("#panel-check [data-slot=checked]")).toContainText("packages");

	// Text that is no definition is not saved.
	const downloads: unknown[] = [];
	page.on("download", (download) => downloads.push(download));
	await page.setViewportSize({ width: 360, height: 700 });
	await page.locator("#edit-definition").click();
	await editor(page).locator(".cm-line").first().click();
	await page.keyboard.press("ControlOrMeta+a");
	await page.keyboard.press("Backspace");
	await page.keyboard.insertText("hello");
	await editor(page).getByRole("button", { name: "Save", exact: true }).click();
	await expect(editor(page).getByRole("alert")).toContainText("Not saved: the text is not a definition");
	await expect(editor(page).getByRole("alert")).toBeInViewport();
	await expect(editor(page).locator(".saved")).toBeHidden();
	expect(downloads).toEqual([]);
});

test("a finding leads to its resource and its page of the manual, and the report is copied", async ({
	page,
	context,
}) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await openSample(page, "broken");
	await page.getByRole("tab", { name: "Check" }).click();
	const finding = page.locator("#panel-check li", { hasText: "reference-unreachable" });
	await expect(finding.getByRole("link")).toHaveAttribute("href", /docs\/findings\/#reference-unreachable$/);
	await page.locator("#copy-report").click();
	await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("chunk3patch10");
	await finding.locator(".resources button").click();
	await expect(page.locator("#detail .path").first()).toContainText("marble");
});

test("an unedited file saves identical, and another key is really used", async ({ page }) => {
	const path = realOr("definitions/hitman2.txt", "modded/Runtime/packagedefinition.txt");
	await page.goto("./");
	await page.locator("#open-files").setInputFiles(path);
	await page.locator("#edit-definition").click();
	expect((await saved(page)).buffer.equals(readFileSync(path))).toBe(true);
	await editor(page).getByLabel("Save it").selectOption("");
	expect((await saved(page)).buffer.toString()).toContain("patchlevel=");
});

test("what a button shows is what is saved, and leaving unsaved asks first", async ({ page }) => {
	await page.goto("./");
	await page.locator("#open-files").setInputFiles(madeUp("broken/Runtime/packagedefinition.txt"));
	await page.locator("#edit-definition").click();
	await editor(page).locator("summary").click();
	await editor(page).getByLabel("New partition's name").fill("mine");
	await editor(page).getByRole("button", { name: "Add partition" }).click();
	await expect(editor(page).locator("ins")).toContainText("name=mine");
	await editor(page).locator(".cm-content").press("Control+End");
	await page.keyboard.insertText("@nonsense");
	await expect(editor(page).locator(".cm-lintRange")).toHaveCount(1);

	const asked: string[] = [];
	page.on("dialog", (dialog) => {
		asked.push(dialog.type());
		void dialog.dismiss();
	});
	await page.keyboard.press("Escape");
	await expect.poll(() => asked).toEqual(["confirm"]);
	await reload(page);
	await page.getByRole("button", { name: "Continue editing packagedefinition.txt" }).click();
	await editor(page).getByLabel("Save it").selectOption("");
	expect((await saved(page)).buffer.toString()).toMatch(/name=mine parent=super[^@]*@nonsense$/);
});

test("thumbs.dat opens straight in the editor", async ({ page }) => {
	await page.goto("./");
	const buffer = Buffer.from("[application]\r\nSCENE_FILE=a\nPROJECT_PATH=b\r\n");
	await page.locator("#open-files").setInputFiles({ name: "thumbs.dat", mimeType: "text/plain", buffer });
	await editor(page).locator(".cm-line", { hasText: "SCENE_FILE" }).click();
	await page.keyboard.press("End");
	await page.keyboard.insertText("2");
	expect((await saved(page)).buffer.toString()).toBe("[application]\r\nSCENE_FILE=a2\nPROJECT_PATH=b\r\n");
});

test("Back closes only the dialog that is open, and the editor keeps its edits", async ({ page }) => {
	await openSample(page, "broken");
	await choose(page, "guest_list.json");
	for (const [opener, dialog] of [
		["#share-story", "#story"],
		["[data-extract]:visible", "#extract"],
	] as const) {
		await page.locator(opener).first().click();
		await expect(page.locator(dialog)).toBeVisible();
		await page.goBack();
		await expect(page.locator(dialog)).toBeHidden();
	}
	await page.locator("#edit-definition").click();
	await editor(page).getByRole("button", { name: "Raise patch levels to" }).click();
	await expect(editor(page).locator("ins").first()).toBeVisible();
	await page.goBack();
	await expect(editor(page)).toBeHidden();
	await expect(page.locator("#explorer")).toBeVisible();
	await page.getByRole("button", { name: "Continue editing", exact: true }).click();
	await expect(editor(page).locator("ins").first()).toBeVisible();

	await page.evaluate(() => history.go(-3));
	await expect(editor(page)).toBeHidden();
	await page.getByRole("button", { name: "Continue editing packagedefinition.txt" }).click();
	await editor(page).getByLabel("Save it").selectOption("");
	expect((await saved(page)).buffer.toString()).toMatch(/name=villa.*patchlevel=310/);
	await expect(editor(page)).toContainText("It replaces the game's packagedefinition.txt: keep a copy");
});
