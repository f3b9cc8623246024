// Package mods that are all called chunk0patch2.rpkg become one set of patches that loads.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import {
	addFiles,
	addResource,
	build,
	createProject,
	door,
	fileWith,
	inputs,
	item,
	menu,
	panel,
	saveBuild,
} from "./making.ts";
import { choose, drop, expect, madeUp, openFolder, reload, test, verdict } from "./site.ts";

const blue = join(import.meta.dirname, "fixtures/blue.7z");

const combined = (winner: string) => ({
	chunk0patch10: { [menu]: `"${winner} menu"`, "00000000000000B1": '"only red"', "00000000000000B2": '"only blue"' },
});

const button = (page: Page, name: string) => panel(page).getByRole("button", { name });

test("a ZIP and a 7z are combined in the order chosen, reordered, and kept through a reload", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await addFiles(page, madeUp("red.zip"));
	await addFiles(page, blue);
	await expect(inputs(page)).toHaveText(["red.zip", "blue.7z"]);
	expect(await build(page)).toEqual(combined("blue"));
	await expectAccessible(page);

	await button(page, "Move up").press("Enter");
	await expect(inputs(page)).toHaveText(["blue.7z", "red.zip"]);
	await expect(button(page, "Move down")).toBeFocused();
	await reload(page);
	await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
	expect(await build(page)).toEqual(combined("red"));
	const zip = await saveBuild(page);

	await button(page, "Take out").last().press("Enter");
	await expect(inputs(page)).toHaveText(["blue.7z"]);
	await expect(page.locator("#project-undo")).toBeFocused();

	await drop(page, zip);
	await expect(page.locator(".titlebar h1")).toContainText("My project.zip");
	await page.locator("#tab-resources").click();
	await choose(page, menu);
	await expect(verdict(page)).toContainText("loads it from chunk0patch10.rpkg");
	await expect(page.locator("#check-strip")).toContainText("No problems found");
});

test("the mods that are open are combined with one button, and reordered", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await drop(page, blue);
	await expect(page.locator(".titlebar h1")).toContainText("blue.7z");
	await drop(page, madeUp("red.zip"));
	await expect(page.locator(".titlebar h1")).toContainText("red.zip");
	await page.locator("#tab-build").click();
	await button(page, "Add the 2 open mods").click();
	await expect(inputs(page)).toHaveText(["blue.7z", "red.zip"]);
	await expect(page.locator("#build-open-mods")).toBeHidden();
	// The mods are only laid over the game here, so the build must have all of both.
	expect(await build(page)).toEqual(combined("red"));
	await button(page, "Move down").click();
	await expect(inputs(page)).toHaveText(["red.zip", "blue.7z"]);
	expect(await build(page)).toEqual(combined("blue"));
});

test("packages of one name that are chosen together are all added, under names that differ", async ({ page }) => {
	const packageWith = async (id: string, text: string) => {
		await createProject(page, text);
		await addResource(page, id, text);
		return fileWith(`${text}/chunk0patch2.rpkg`, readFileSync(await saveBuild(page)));
	};
	await page.goto("./");
	await page.getByRole("button", { name: "build a package" }).click();
	const mods = [await packageWith(menu, "red"), await packageWith(menu, "blue"), await packageWith(door, "green")];
	await createProject(page, "All");
	await addFiles(page, ...mods);
	await expect(inputs(page)).toHaveText(["chunk0patch2.rpkg", "chunk0patch2.rpkg (2)", "chunk0patch2.rpkg (3)"]);
	await expect(item(page, menu)).toContainText("from chunk0patch2.rpkg (2)");
	await expect(item(page, door)).toContainText("from chunk0patch2.rpkg (3)");
});
