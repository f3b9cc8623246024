// Replaces sounds in the game that core/internal/fixtures writes.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectAccessible } from "./axe.ts";
import { filesIn } from "./built.ts";
import { chooseFiles, fileWith, inputs, items, panel, saveBuild } from "./making.ts";
import { choose, drop, dropOn, expect, madeUp, openFolder, reload, saveWith, test } from "./site.ts";

const line = "00000000000000D1";
const event = "00000000000000D2";
const take = madeUp("sounds/take.wem");

test("a .wem replaces one of an event's sounds, outlasts a reload, and is reverted", async ({ page }) => {
	const viewer = page.locator("#viewer");
	const showSecond = async () => {
		await choose(page, event);
		await viewer.getByLabel("Sounds").selectOption({ index: 1 });
	};
	await openFolder(page, madeUp("voiced"));
	await showSecond();
	await dropOn(viewer.locator(".waveform"), fileWith("song.wem", "OggS"));
	await expect(viewer).toContainText("song.wem: it is not a .wem");
	await dropOn(viewer.locator(".waveform"), take);
	await expect(viewer).toContainText("The length changes in 1 sound: take.wem (3.00 s, was 2.00 s)");
	await expectAccessible(page);

	await reload(page);
	await openFolder(page, madeUp("voiced"));
	await showSecond();
	await viewer.getByRole("button", { name: "Revert" }).click();
	await expect(viewer.getByText("replaces it with take.wem")).toBeHidden();
	await page.locator("#tab-build").click();
	await expect(items(page)).toHaveCount(0);
	await page.locator("#project-undo").click();
	await panel(page).getByLabel("Simple Mod Framework").check();
	await expect(panel(page)).toContainText("the mod patches 1 resource");
	expect(filesIn(await saveBuild(page)).join()).toContain(`content/chunk0/${event}~1.sfx.wem`);
});

test("a dub is named by the script, and asked for again if it was too large to keep", async ({ page }) => {
	await openFolder(page, madeUp("voiced"));
	await page.locator("#tab-text").click();
	await page.locator("#text-save").click();
	const script = await saveWith(page, page.getByRole("button", { name: "Recording script (CSV)" }));
	expect(readFileSync(script, "utf8")).toContain(`${line}.WWES.wem,1.00 s,00000000000000D0:0,,Halt!`);

	const folder = dirname(fileWith(`dub/${line}.WWES.wem`, readFileSync(take)));
	for (let number = 0; number < 2000; number++) writeFileSync(join(folder, `take ${number}.wem`), "");
	await drop(page, folder);
	await expect(page.locator("#notices")).toContainText("add them again after a reload");
	await panel(page).getByText("All 2,000 files").click();
	await expect(panel(page).getByText("dub/take 1999.wem")).toBeVisible();

	page.on("dialog", (dialog) => dialog.accept());
	await openFolder(page, madeUp("voiced"));
	await page.getByRole("button", { name: "Show the project" }).click();
	const missing = page.locator("#project-missing");
	await expect(missing).toContainText("could not keep the files of dub");
	await chooseFiles(page, missing.getByRole("button", { name: "Add the folder" }), folder);
	await expect(missing).toBeHidden();
	await expect(inputs(page)).toHaveText(["dub"]);
	await expect(panel(page)).toContainText("1 of 1 resource");
});
