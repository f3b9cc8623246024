import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expectAccessible } from "./axe.ts";
import { filesIn, patchesIn } from "./built.ts";
import { illustrate } from "./screenshots.ts";
import { choose, drop, expect, madeUp, openFolder, openSample, saveWith, test, verdict } from "./site.ts";

test("a patch is built, downloaded, dropped on the game, and wins @manual", async ({ page }) => {
	await openSample(page, "modded");
	await choose(page, "guest_list.json");
	await expect(verdict(page)).toContainText("chunk3");
	await page.locator("#pick-chosen").click();
	const choosing = page.waitForEvent("filechooser");
	await page.getByRole("button", { name: "Replace its bytes" }).click();
	await (await choosing).setFiles({ name: "de.json", mimeType: "text/plain", buffer: Buffer.from("Gäste") });
	const panel = page.locator("#panel-build");
	await expect(panel).toContainText("replaced by de.json");
	await expect(panel.locator(".verdict")).toContainText("1 of 1 resource would win in chunk3.");
	await illustrate(page, "build");

	await page.getByRole("button", { name: "References" }).click();
	await panel.locator("textarea:visible").fill("[assembly:/nowhere.mi].mi");
	await page.getByRole("button", { name: "Apply" }).click();
	await expect(panel.locator(".builder .findings")).toContainText("reference-missing");
	await expectAccessible(page);
	await page.locator("#project-undo").click();
	await expect(panel.locator(".findings li")).toHaveCount(0);

	// Nothing has been chosen, and nothing has asked to be.
	await expect(page.locator("#build-advanced")).not.toHaveAttribute("open");
	await expect(panel.locator("select:visible, #build-partition:visible, #build-number:visible")).toHaveCount(0);
	const zip = await saveWith(page, page.getByRole("button", { name: "Save My project.zip" }));
	const [patch, receipt, ...others] = filesIn(zip);
	expect([patch, receipt, others]).toEqual([
		"Runtime/chunk3patch121.rpkg",
		expect.stringMatching(/\.packice\.json$/),
		[],
	]);
	await expect(panel.locator("[data-slot=instruction]")).toHaveText(
		/^From the ZIP's Runtime folder, copy chunk3patch121\.rpkg and .*\.packice\.json into the game's Runtime folder\.$/,
	);
	await drop(page, zip);
	await expect(page.locator(".titlebar h1")).toContainText("My project.zip");
	await page.getByRole("tab", { name: "Resources" }).click();
	await expect(verdict(page)).toHaveText("The game loads it from chunk3patch121.rpkg.");
	await expect(page.locator("#detail pre")).toHaveText("Gäste");
});

test("a folder of resources that is dropped on the Build tab builds with no game open", async ({ page }, info) => {
	mkdirSync(info.outputPath("mod/LOCR"), { recursive: true });
	writeFileSync(info.outputPath("mod/LOCR/00962CB9FEA57C86.LOCR"), "text");
	await page.goto("./");
	await page.getByRole("button", { name: "build a package" }).click();
	await drop(page, info.outputPath("mod"));
	await expect(page.locator("#panel-build .warning.lines")).toContainText("00962CB9FEA57C86.LOCR");
	await page.locator("#build-deletion").fill("0x00AAAAAAAAAAAAAA");
	await page.locator("#build-delete").click();
	await expect(page.locator("#panel-build")).toContainText("1 resource and 1 deletion");
	const path = await saveWith(page, page.getByRole("button", { name: "Save chunk0patch10.rpkg" }));
	expect(patchesIn(path)).toEqual({ chunk0patch10: { "00962CB9FEA57C86": "text", "00AAAAAAAAAAAAAA": null } });
	await page.locator("#open-files").setInputFiles(path);
	await page.getByRole("tab", { name: "Resources" }).click();
	await choose(page, "locr");
	await expect(page.locator("#detail pre")).toHaveText("text");
});

test("a resource is extracted by path, with its side file", async ({ page }) => {
	await openSample(page, "modded");
	await choose(page, "guest_list.json");
	await page.locator("[data-extract=chosen]").click();
	await page.getByLabel("Side files").selectOption("json");
	await page.getByLabel("Name files by path").check();
	const archive = readFileSync(await saveWith(page, page.locator("#extract [data-slot=save]")), "latin1");
	expect(archive).toMatch(/chunk3\/[\w/]*villa\/text\/guest_list[\w.]*\.meta\.json/);
	expect(archive).toContain("Contessa");
});

test("a C4 folder is packed and beats its folder, and a pack is never unpacked", async ({ page }) => {
	await openFolder(page, madeUp("c4/Data"));
	await page.locator("[data-extract=listed]").click();
	await expect(page.locator(".notice")).toContainText("never unpacked");
	await page.getByRole("tab", { name: "Build" }).click();
	await expect(page.locator("#panel-build")).toContainText(/no .*engine has loaded/i);
	await page
		.locator("#open-files")
		.setInputFiles(await saveWith(page, page.getByRole("button", { name: "Pack Tools" })));
	await expect(page.locator(".titlebar h1")).toContainText("Tools.pak");
	await page.getByRole("tab", { name: "Resources" }).click();
	await choose(page, "Editor/Icons");
	await expect(verdict(page)).toHaveText("The engine loads it from Tools.pak.");
});
