// An edit goes back to where its resource came from, is never lost to another, and is built only as the user meant it.
import { appendFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { patchesIn, unzip } from "./built.ts";
import {
	addDeletion,
	addResource,
	build,
	chooseCopy,
	crate,
	door,
	errors,
	fileWith,
	inputs,
	item,
	items,
	lamp,
	menu,
	panel,
	pickCopy,
	replaceBytes,
	saveBuild,
} from "./making.ts";
import { choose, drop, expect, madeUp, openFolder, openSample, reload, saveWith, test, verdict } from "./site.ts";
import { buildText, report, translate } from "./translating.ts";

/** Extracts one of chunk2patch1's resources, changes it, and gives the folder. */
async function extractAndChange(page: Page, id: string, text: string) {
	await chooseCopy(page, id, "chunk2patch1.rpkg");
	await page.locator("[data-extract=chosen]").click();
	const folder = join(unzip(await saveWith(page, page.locator("#extract [data-slot=save]"))), "chunk2patch1");
	writeFileSync(join(folder, "JSON", `${id}.JSON`), text);
	return folder;
}

test("what is extracted from chunk2patch1 wins in chunk2, and a second extraction joins the first", async ({
	page,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await drop(page, await extractAndChange(page, door, "my door"));
	await expect(inputs(page)).toHaveText(["chunk2patch1"]);
	expect(await build(page)).toEqual({ chunk2patch10: { [door]: "my door" } });

	await drop(page, await extractAndChange(page, lamp, "my lamp"));
	await expect(inputs(page)).toHaveText(["chunk2patch1", "chunk2patch1"]);
	const zip = await saveBuild(page);
	expect(patchesIn(zip)).toEqual({ chunk2patch10: { [door]: "my door", [lamp]: "my lamp" } });

	await drop(page, zip);
	await expect(page.locator(".titlebar h1")).toContainText("My project.zip");
	await page.locator("#tab-resources").click();
	await page.locator("#from").selectOption("chunk2");
	await choose(page, door);
	await expect(verdict(page)).toContainText("loads it from chunk2patch10.rpkg");
});

test("an edit of chunk2's copy stays out of chunk0's patch, and one ID is edited in two partitions", async ({
	page,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await addResource(page, menu, "my menu");
	await pickCopy(page, door, "chunk2patch1.rpkg");
	await replaceBytes(page, item(page, door), "my door");
	for (const partition of ["chunk1", "chunk2"]) {
		await pickCopy(page, crate, `${partition}.rpkg`);
		await replaceBytes(page, item(page, crate).filter({ hasText: partition }), `my crate for ${partition}`);
	}
	expect(await build(page)).toEqual({
		chunk0patch10: { [menu]: "my menu" },
		chunk1patch10: { [crate]: "my crate for chunk1" },
		chunk2patch10: { [door]: "my door", [crate]: "my crate for chunk2" },
	});
});

test("adding again keeps an edit, a deletion and its resource exclude each other, and Remove removes one", async ({
	page,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await pickCopy(page, lamp, "chunk2patch1.rpkg");
	await replaceBytes(page, item(page, lamp), "my lamp");
	await pickCopy(page, lamp, "chunk2patch1.rpkg");
	await expect(page.locator("#notices")).toContainText("your edits are kept");
	expect(await build(page)).toEqual({ chunk2patch10: { [lamp]: "my lamp" } });

	await addDeletion(page, lamp);
	await addDeletion(page, menu);
	await addResource(page, menu, "my menu");
	await expect(items(page)).toHaveCount(2);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "my menu" }, chunk2patch10: { [lamp]: null } });

	// The second click comes once the next row has moved under the pointer, as it does for a hand.
	await pickCopy(page, crate, "chunk1.rpkg");
	await pickCopy(page, crate, "chunk2.rpkg");
	await expect(items(page)).toHaveCount(4);
	await item(page, crate).first().getByRole("button", { name: "Remove" }).click();
	await expect(items(page)).toHaveCount(3);
	await item(page, crate).getByRole("button", { name: "Remove" }).hover();
	await page.mouse.down({ clickCount: 2 });
	await page.mouse.up({ clickCount: 2 });
	expect((await build(page)).chunk2patch10).toEqual({ [lamp]: null, [crate]: '"crate in chunk2"' });
});

test("a saved PNG, JSON or glTF that is dropped back untouched builds nothing", async ({ page }) => {
	await openSample(page, "contents");
	for (const [search, form] of [
		["marble TEXT", /\.png$/],
		["garden_party TEMP", /\.json$/],
		["fountain PRIM", /\.glb$/],
	] as const) {
		await page.locator("#tab-resources").click();
		await page.locator("#state").selectOption("wins");
		await choose(page, search);
		await expect(page.locator("#detail .facts")).toContainText(search.slice(-4));
		const path = await saveWith(page, page.locator("#viewer [data-slot=files] button"));
		expect(path).toMatch(form);
		await drop(page, path);
		await expect(page.getByText(`Nothing in ${basename(path)} differs from the game.`)).toBeVisible();
	}
	await expect(errors(page)).toBeHidden();
	await page.locator("#tab-build").click();
	await expect(panel(page).locator("[data-slot=empty]")).toBeVisible();
	await expect(page.locator("#build-save")).toBeHidden();
});

test("of a converted folder only the edited file is built, also after a reload", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	const folder = dirname(dirname(fileWith(`chunk2patch1/JSON/${door}.json`, '\ufeff{\r\n  "open": 1.50\r\n}')));
	writeFileSync(join(folder, "JSON", `${crate}.json`), '\ufeff"crate in chunk2"\r\n');
	await drop(page, folder);
	await expect(inputs(page)).toHaveText(["chunk2patch1"]);
	await expect(items(page)).toHaveCount(1);
	expect(await build(page)).toEqual({ chunk2patch10: { [door]: '{"open":1.50}' } });

	await reload(page);
	await openFolder(page, madeUp("hitman3"));
	await page.locator("#tab-build").click();
	expect(await build(page)).toEqual({ chunk2patch10: { [door]: '{"open":1.50}' } });
});

test("a file that changes on disk is named at Save, and still after a reload", async ({ page }) => {
	const path = fileWith(`mine/${menu}.JSON`, "old");
	const named = `${menu}.JSON changed on disk`;
	const questions: string[] = [];
	page.on("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
	let downloads = 0;
	page.on("download", () => downloads++);
	await openFolder(page, madeUp("hitman3"));
	await drop(page, dirname(path));
	await expect(panel(page).locator(".verdict")).toContainText("1 of 1 resource would win");
	appendFileSync(path, " and new");
	utimesSync(path, new Date(), new Date(Date.now() + 60_000));
	await page.locator("#build-save").click();
	await expect.poll(() => questions).toEqual([expect.stringContaining(named)]);
	expect(questions[0]).not.toContain(".rpkg");

	await reload(page);
	await page.locator("#continue-build").click();
	await expect(panel(page).locator(".builder .findings")).toContainText(named);
	await page.locator("#build-save").click();
	await expect.poll(() => questions[1]).toContain(named);

	await drop(page, dirname(path));
	await expect(panel(page).locator(".findings li")).toHaveCount(0);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "old and new" } });
	expect(downloads).toBe(1);
});

test("after a reload, both tabs say that a build has the files as they were added", async ({ page }) => {
	const warning = "uses your files as they were when you added them";
	await openFolder(page, madeUp("hitman3"));
	await addResource(page, menu, "old");
	await expect(panel(page).getByText(warning)).toBeHidden();
	await reload(page);
	await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
	await page.locator("#tab-build").click();
	await expect(panel(page).getByText(warning)).toBeVisible();
	await translate(page, "Play", "Oyna");
	await buildText(page);
	await expect(report(page)).toContainText(warning);
});
