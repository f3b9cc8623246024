import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./axe.ts";
import { losses, modNames, modRow } from "./mods-tab.ts";
import { illustrate } from "./screenshots.ts";
import { drop, expect, madeUp, test } from "./site.ts";

const archive = (name: string) => join(import.meta.dirname, "../../core/internal/format/unarchive/testdata", name);

test("archives are dropped, a clash is read, and the suggested order takes it away", async ({ page }) => {
	await page.goto("./");
	await drop(page, archive("chair.7z"));
	await drop(page, archive("arsenal.rar"), madeUp("mod.zip"), archive("countless.7z"));
	await expect(page.locator(".notice[data-tone=error]")).toContainText("countless.7z");
	await expect(modNames(page)).toHaveText(["mod.zip", "Chair", "Arsenal"]);
	await expect(losses(page)).toContainText("Arsenal replaces the Unlocks list of START, dropping what Chair added.");
	await expect(losses(page)).toContainText(
		/chair\.JSON\.patch\.json.*guns\.unlockables\.json.*Load Arsenal before Chair/s,
	);
	await page.locator("#suggest-order").click();
	await expect(page.locator("#suggestion")).toContainText(
		/Move (Arsenal before Chair|Chair after Arsenal)\. Otherwise/,
	);
	await expectAccessible(page);
	await page.locator("#use-order").click();
	await expect(modNames(page)).toHaveText(["mod.zip", "Arsenal", "Chair"]);
	await expect(losses(page)).toHaveCount(0);
	await page.locator("#what-if").getByRole("button", { name: "Undo", exact: true }).click();
	await expect(losses(page)).toHaveCount(1);
});

test("the sample's mods are set and moved by keyboard, and the order is saved @manual", async ({ page, context }) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.goto("./");
	await page.locator("[data-sample=framework]").click();
	await expect(losses(page)).toHaveCount(3);
	await illustrate(page, "mods");
	// A loss leads to its resource, whose chain names the mods, and Back returns.
	await losses(page).first().locator("button[data-slot=name]").click();
	await expect(page.locator("#detail [data-slot=touches] strong")).toHaveText(["Classic Arsenal", "Folding Chair"]);
	await page.goBack();
	await expect(losses(page).first()).toBeVisible();

	await page.locator("#tab-check").click();
	await page.locator("#copy-report").click();
	await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("Classic Arsenal replaces");
	await page.locator("#tab-mods").click();
	await page.getByRole("button", { name: "Hard Mode", exact: true }).click();
	await page.getByLabel("Harder locks").uncheck();
	await expect(losses(page)).toHaveCount(2);
	await page.getByRole("button", { name: "Move Classic Arsenal up" }).focus();
	for (const place of [2, 1, 0]) {
		await page.keyboard.press("Enter");
		await expect(modNames(page).nth(place)).toHaveText("Classic Arsenal");
	}
	await expect(losses(page)).toHaveCount(1);
	await page.getByRole("switch", { name: "Key Helper" }).uncheck();
	await expect(modRow(page, "Heron.CameraDrone")).toContainText("needs a mod");
	const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-config").click()]);
	const { loadOrder } = JSON.parse(readFileSync(await download.path(), "utf8"));
	expect(loadOrder.slice(0, 3)).toEqual(["Plover.ClassicArsenal", "Wren.FoldingChair", "Heron.CameraDrone"]);
});

test("a mod's name and description stay text", async ({ page }) => {
	const markup = "<img src=x onerror=alert(1)>";
	const contents = encodeURIComponent(`mod a\nname ${markup}\ndescription ${markup}\noption ${markup}\nscript`);
	await page.goto(`./#v=1&system=glacier&contents=${contents}&end`);
	await modNames(page).click();
	await expect(page.locator("#mod-list [data-slot=description]")).toHaveText(markup);
	await expect(page.locator("img[onerror]")).toHaveCount(0);
});
