import { mkdirSync, writeFileSync } from "node:fs";
import { expectAccessible } from "./axe.ts";
import { packice } from "./built.ts";
import { expect, openSample, test } from "./site.ts";

test("a search inside opens each result at its place, IDs are links, and Back returns", async ({ page }) => {
	await openSample(page, "contents");
	await page.locator("#search").fill("wine cellar");
	await page.locator("#try-inside").click();
	const hits = page.locator("#hits [role=row]");
	const viewer = page.locator("#viewer");
	const chosenNode = viewer.locator("#outline [aria-selected=true]");
	await hits.filter({ hasText: "Door_03 › m_sName" }).click();
	await expect(chosenNode).toContainText("Door_03");
	await expect(viewer.locator(".field-list [aria-current]")).toContainText("Wine cellar");
	const door = await viewer.locator(".field-list li", { hasText: /^ID/ }).locator(".value").innerText();
	await expectAccessible(page);
	await page.goBack();
	await expect(viewer).toBeHidden();
	await expect(hits.filter({ hasText: "Door_03 › m_sName" })).toBeVisible();

	const item = "dda002e9-02b1-4208-82a5-cf059f3c79cf";
	const [folder, mod] = [test.info().outputPath("chunk3"), test.info().outputPath("chunk3patch151.rpkg")];
	mkdirSync(folder);
	writeFileSync(`${folder}/0000000000000001.REPO`, JSON.stringify([{ ID_: "a" }, { ID_: item, Title: "Corkscrew" }]));
	writeFileSync(`${folder}/0000000000000002.JSON`, JSON.stringify({ item, Goal: "🍷 Steal the vintage", door }));
	packice("pack", folder, "-o", mod);
	await page.locator("#open-files").setInputFiles(mod);
	await expect(page.locator("#tree")).toContainText("patch151");
	await page.locator("#tab-resources").click();
	await page.locator("#search").fill("steal");
	await page.locator("#search").press("Enter");
	await expect(viewer.locator("pre mark")).toHaveText('"🍷 Steal the vintage"');
	await viewer.locator("pre button").first().click();
	await expect(chosenNode).toContainText("Corkscrew");
	await page.goBack();
	await viewer.locator("pre button").last().click();
	await expect(chosenNode).toContainText("Door_03");
});
