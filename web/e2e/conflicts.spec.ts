import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { losses, modNames, modRow, move, placeOf, shared, showShared } from "./mods-tab.ts";
import { expect, madeUp, openFolder, openSample, saveWith, test, verdict } from "./site.ts";

const showTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const banner = (page: Page) => page.locator("#what-if");

async function openMods(page: Page, sample: string) {
	await openSample(page, sample);
	await showShared(page);
	await expect(shared(page).first()).toBeVisible();
}

test("each mod has its standing, and the shared resources are narrowed and lead to their own", async ({ page }) => {
	await openMods(page, "modded");
	await expect(modRow(page, "chunk0patch100.rpkg").locator(".badge")).toHaveText(["loses 1"]);
	await expect(modRow(page, "chunk0patch200.rpkg").locator(".badge")).toHaveText(["wins 1"]);
	await page.getByLabel("Show the harmless ones too").check();
	await expect(shared(page)).toHaveCount(2);
	await page.getByLabel("Shared by").selectOption("chunk3patch120.rpkg");
	await expect(page.locator("#shared")).toContainText("No resource matches.");
	await modRow(page, "chunk3patch120.rpkg").getByRole("switch").click();
	await expect(shared(page)).toHaveCount(2);
	await page.getByLabel("Show the harmless ones too").uncheck();
	await expect(shared(page)).toHaveCount(1);
	await shared(page).locator("button[data-slot=name]").click();
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
});

test("one of the game's own packages is switched off, and the Check tab follows a what-if", async ({ page }) => {
	await openMods(page, "modded");
	await page.getByText("Official and other packages").click();
	await page.getByRole("switch", { name: "chunk0patch1.rpkg" }).uncheck();
	await expect(banner(page)).toContainText("chunk0patch1.rpkg is switched off");
	await expect(page.getByRole("switch", { name: "chunk0patch1.rpkg" })).toBeFocused();

	// The Check tab follows a what-if.
	await move(page, "chunk0patch200.rpkg", "999");
	await expect(modRow(page, "chunk0patch200.rpkg")).toContainText("does not load");
	await page.locator("#tab-check").click();
	await expect(page.locator("#panel-check")).toContainText("chunk0patch999.rpkg never loads");
});

test("a what-if changes every tab, refuses a taken number, and is undone step by step", async ({ page }) => {
	await openMods(page, "modded");
	await move(page, "chunk0patch100.rpkg", "200");
	await expect(page.locator("#notices")).toContainText("chunk0patch200.rpkg is taken");
	await expect(placeOf(page, "chunk0patch100.rpkg")).toHaveValue("100");
	await expect(banner(page)).toBeHidden();

	await move(page, "chunk0patch100.rpkg", "250");
	await expect(banner(page)).toContainText("no file is touched");
	await expect(modRow(page, "chunk0patch200.rpkg").locator(".badge")).toHaveText(["loses 1"]);
	await expect(placeOf(page, "chunk0patch100.rpkg")).toBeFocused();
	await modRow(page, "chunk3patch120.rpkg").getByRole("switch").click();
	await banner(page).getByText("The winner changes for 5 resources.").click();
	await expectAccessible(page);

	await banner(page).locator("li", { hasText: "title.png" }).getByRole("button").click();
	await expect(verdict(page)).toContainText("chunk0patch250.rpkg");
	await expect(page.locator("#tree")).toContainText("chunk0patch250.rpkg");
	const undo = banner(page).getByRole("button", { name: "Undo", exact: true });
	await undo.click();
	await expect(banner(page)).toContainText("for 2 resources");
	await undo.click();
	await expect(banner(page)).toBeHidden();
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
});

test("where mods start, and the what-if, outlast adding files but not closing", async ({ page }) => {
	await openMods(page, "modded");
	await page.getByLabel("Mods start at patch").fill("150");
	await page.keyboard.press("Enter");
	await expect(modNames(page)).toHaveText(["chunk0patch200.rpkg"]);
	await modRow(page, "chunk0patch200.rpkg").getByRole("switch").click();
	await page.locator("#open-files").setInputFiles(madeUp("mod.zip"));
	await expect(modNames(page)).toHaveCount(2);
	await expect(banner(page)).toContainText("chunk0patch200.rpkg is switched off");

	await page.locator("#close").click();
	await page.locator("[data-sample=modded]").click();
	await showTab(page, "Mods");
	await expect(page.getByLabel("Mods start at patch")).toHaveValue("10");
	await expect(banner(page)).toBeHidden();

	// A package mod's switch takes its loss away.
	await expect(losses(page)).toHaveCount(1);
	await page.getByRole("switch", { name: "chunk0patch200.rpkg" }).uncheck();
	await expect(losses(page)).toHaveCount(0);
	await expect(banner(page)).toContainText("chunk0patch200.rpkg is switched off");
});

test("a C4 pack can be renamed, and compared with another", async ({ page }) => {
	await openMods(page, "c4");
	await move(page, "MyPatch1.pak", "MyPatch3.pak");
	await expect(banner(page)).toContainText("MyPatch3.pak");
	await shared(page).filter({ hasText: "Sky.tex" }).getByText("Show the table").click();
	await expect(page.locator("#mod-tables thead th").last()).toContainText("MyPatch3.pak");
	await expect(page.locator("#mod-tables td").last()).toContainText("wins");
	await page.keyboard.press("Escape");
	await showTab(page, "Compare");
	await page.locator("#compare-other").selectOption("MyPatch2.pak");
	await page.locator("#compare-source").selectOption("MyPatch3.pak");
	await expect(page.locator("#comparison")).toContainText("2 added, 2 removed, 1 changed.");
	await expect(page.locator("#comparison")).not.toContainText("starry");
});

test("comparing with an updated game lists the affected mods first", async ({ page }) => {
	await openSample(page, "modded");
	await showTab(page, "Compare");
	await page.locator("#compare-folder").setInputFiles(madeUp("updated"));
	const sections = page.locator(".differences");
	await expect(sections.locator("[data-slot=title]")).toHaveText([
		"chunk0patch100.rpkg",
		"chunk0patch200.rpkg",
		"Changed",
		"Added",
		"Removed",
	]);
	await expect(sections.last()).toContainText("nightjar_sans");
	await expectAccessible(page);
	const exported = readFileSync(await saveWith(page, page.locator("[data-differences=json]")), "utf8");
	const mods = JSON.parse(exported).flatMap(({ mod }: { mod?: string }) => mod?.split("; ") ?? []);
	expect([...new Set(mods)]).toEqual(["chunk0patch100.rpkg", "chunk0patch200.rpkg"]);

	// A file that is refused leaves the comparison as it was.
	await page.locator("#compare-files").setInputFiles({ name: "bad.rpkg", mimeType: "", buffer: Buffer.from("words") });
	await expect(page.locator("#notices")).toContainText("bad.rpkg");
	await expect(page.locator("#comparison")).toBeVisible();
	await expect(page.locator("#comparison")).toContainText("1 added");

	await page.locator("#other-is-older").check();
	await expect(sections.nth(3)).toContainText("nightjar_sans");
	await page.locator("#difference-search").fill("standard");
	await expect(sections).toHaveCount(1);
	await sections.locator("button[data-slot=name]").click();
	await expect(page.locator("#detail")).toContainText("standard.materialclass");
});

test("a patch differs from its base in a few words of one of two guards, whose ID leads to him", async ({ page }) => {
	await openFolder(page, madeUp("guarded"));
	await showTab(page, "Compare");
	await page.locator("#compare-other").selectOption("chunk0patch1.rpkg");
	await expect(page.locator(".differences [data-slot=title]")).toHaveText(["Changed"]);
	await page.locator(".differences").getByText("Side by side").click();
	const change = page.locator("#side-by-side li.change");
	await expect(change.locator(".where")).toContainText("Guard (00000000000cafe3)");
	await expect(change.locator("mark")).toHaveText(["east", "west"]);
	await change.getByRole("button", { name: "cafe3" }).click();
	await expect(page.locator("#viewer .field-list")).toContainText("Walk along the west wall");
	await page.goBack();
	await expect(change).toBeVisible();
});
