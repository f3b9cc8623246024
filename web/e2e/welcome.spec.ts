import type { Page } from "@playwright/test";
import { expect, give, openSample, test } from "./site.ts";

const tabs = (page: Page) => page.locator("#tabs [role=tab]:visible");

test("each kind of user sees their work in one click, with no scrolling, and Back returns", async ({ page }) => {
	await page.setViewportSize({ width: 1366, height: 650 });
	await page.goto("./");
	const tours = [
		["Players", "#panel-check", "Raise the patch levels"],
		["Translators", "#panel-text", "Has anyone seen our host?"],
		["Modders", "#viewer", "House"],
	] as const;
	for (const [name] of tours) await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
	for (const [name, where, sight] of tours) {
		await page.getByRole("button", { name }).click();
		await expect(page.locator(where)).toContainText(sight);
		await expect(page.locator(where)).toBeVisible();
		await page.goBack();
		await expect(page.locator("#welcome")).toBeVisible();
	}
});

test("only the tabs that apply are offered", async ({ page }) => {
	await openSample(page, "c4");
	await expect(tabs(page)).toHaveText(["Resources", "Mods", "Check", "Compare", "Build"]);
	await page.locator("#close").click();
	await give(page, "packagedefinition.txt", "@chunk patchlevel=3\n");
	await expect(tabs(page)).toHaveText(["Resources", "Check", "Build", "Find paths"]);
	await page.locator("#close").click();
	await page.getByRole("button", { name: "build a package" }).click();
	await expect(tabs(page)).toHaveText(["Build", "Find paths"]);
});

test("Back leads from a sample to the first screen, as often as one is opened", async ({ page }) => {
	await page.goto("./");
	for (const button of ["[data-sample=c4]", "[data-sample=modded]", "#welcome button:has-text('Reopen')"]) {
		await page.locator(button).dblclick();
		await expect(page.locator("#explorer")).toBeVisible();
		await page.goBack();
		await expect(page.locator("#welcome")).toBeVisible();
	}
});
