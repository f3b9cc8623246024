// Saves a project as a Simple Mod Framework mod, tries the mod on the game, and opens it again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./axe.ts";
import { filesIn, unzip } from "./built.ts";
import { modRow } from "./mods-tab.ts";
import { drop, expect, reload, saveWith, test } from "./site.ts";

test("a change is saved as a mod, which can be tried on the game and opened again", async ({ page }) => {
	await page.goto("./");
	await page.locator("[data-sample=framework]").click();
	await page.locator("#tab-build").click();
	const change = '{"5eed0099":{"CommonName":"Kettle"}}';
	await page
		.locator("#build-files")
		.setInputFiles({ name: "a.repository.json", mimeType: "text/plain", buffer: Buffer.from(change) });
	const panel = page.locator("#panel-build");
	await expect(panel.getByRole("radio", { name: "Patches" })).toBeChecked();
	await panel.getByRole("radio", { name: "A Simple Mod Framework mod" }).check();
	await panel.getByLabel("Mod name").fill("Red kettle");
	await panel.getByLabel("Author").fill("Wren");
	await panel.getByLabel("Description").fill("A <b>kettle</b>.");
	await panel.getByLabel("Mod version").fill("2.1");
	await expect(panel.getByLabel("Mod version")).toHaveAccessibleDescription(/three numbers/);
	await expect(page.locator("#build-save")).toBeHidden();
	await panel.getByLabel("Mod version").fill("2.1.0");
	await expect(panel).toContainText("The mod manager will know it as Wren.Redkettle.");
	await expect(panel.locator(".verdict")).toContainText(/other mods: the mod patches 1 resource/);
	await expectAccessible(page);
	await reload(page);
	await page.locator("[data-sample=framework]").click();
	await page.locator("#tab-build").click();

	const zip = await saveWith(page, page.getByRole("button", { name: "Save Red kettle.zip" }));
	const edits = "Wren.Redkettle/content/chunk0/00204D1AFD76AB13.repository.json";
	expect(filesIn(zip)).toEqual([
		"Wren.Redkettle/manifest.json",
		edits,
		expect.stringMatching(/^Wren\.Redkettle\/[^/]+\.packice\.json$/),
	]);
	expect(JSON.parse(readFileSync(join(unzip(zip), edits), "utf8"))).toMatchObject(JSON.parse(change));

	await page.locator("#build-clear").click();
	await expect(page.locator("#build-forms")).toBeHidden();
	await page.locator("#build-files").setInputFiles(zip);
	await expect(panel.getByLabel("Description")).toHaveValue("A <b>kettle</b>.");
	await expect(panel.getByLabel("Mod version")).toHaveValue("2.1.0");
	const again = await saveWith(page, page.getByRole("button", { name: "Save Red kettle.zip" }));
	expect(filesIn(again)).toEqual(filesIn(zip));

	await page.locator("#tab-mods").click();
	await drop(page, again);
	await expect(modRow(page, "Wren.Redkettle")).toContainText("Red kettle");
});
