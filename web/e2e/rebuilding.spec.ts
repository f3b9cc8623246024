// A build can be installed beside other builds, and over an earlier one of its own.
import { filesIn, linesOf, patchesIn, unzip } from "./built.ts";
import { hold } from "./hold.ts";
import {
	addResource,
	build,
	changeGame,
	copyOf,
	createProject,
	errors,
	manage,
	menu,
	saveBuild,
	switchTo,
} from "./making.ts";
import { drop, expect, openFolder, test } from "./site.ts";
import { buildText, expectTranslations, report, saveSheet, translate } from "./translating.ts";

const patchNames = (zip: string) => Object.keys(patchesIn(zip));

test("a draft and a translation take different patch numbers, and each keeps its own", async ({ page }) => {
	const game = copyOf("hitman3");
	await openFolder(page, game);
	await addResource(page, menu, "my menu");
	const draft = await saveBuild(page);
	await createProject(page, "Turkish");
	await translate(page, "Play", "Oyna");
	const translation = await buildText(page);
	expect([patchNames(draft), patchNames(translation)]).toEqual([["chunk0patch10"], ["chunk0patch11"]]);
	expect(filesIn(draft).filter((file) => filesIn(translation).includes(file))).toEqual([]);
	await switchTo(page, "My project");
	await expectTranslations(page, ["", "", ""]);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "my menu" } });
});

test("a withdrawn line leaves the game, whether or not the open game has the earlier build", async ({ page }) => {
	const game = copyOf("hitman3");
	await openFolder(page, game);
	await translate(page, "Play", "Oyna");
	await translate(page, "Quit", "Çıkış");
	await translate(page, "Stop", "Dur");
	expect(linesOf(unzip(await buildText(page), game))).toEqual(["Oyna", "Çıkış", "Dur"]);

	// The page still has the game as it was before. chunk2's patch is needed no longer.
	await translate(page, "Stop", "");
	expect(linesOf(unzip(await buildText(page), game))).toEqual(["Oyna", "Çıkış", "Stop"]);

	await changeGame(page, game);
	await translate(page, "Quit", "");
	const zip = await buildText(page);
	expect(patchNames(zip)).toEqual(["chunk0patch10", "chunk2patch10"]);
	expect(linesOf(unzip(zip, game))).toEqual(["Oyna", "Quit", "Stop"]);
});

test("a new project that is made from a sheet can replace that sheet's installed build", async ({ page }) => {
	const game = copyOf("hitman3");
	await openFolder(page, game);
	await translate(page, "Play", "Oyna");
	await translate(page, "Quit", "Çıkış");
	const sheet = await saveSheet(page, "csv");
	unzip(await buildText(page), game);
	await manage(page, "Delete", true);

	await changeGame(page, game);
	await drop(page, sheet);
	await report(page).getByRole("button", { name: "Replace the installed build" }).click();
	await expect(report(page)).toContainText("from beneath chunk0patch10.rpkg");
	await translate(page, "Quit", "");
	const zip = await buildText(page);
	expect(patchNames(zip)).toEqual(["chunk0patch10"]);
	expect(linesOf(unzip(zip, game))).toEqual(["Oyna", "Quit", "Stop"]);
});

test("a build that is cancelled, fails or loses its project gives no file", async ({ page }) => {
	const game = copyOf("hitman3");
	let downloads = 0;
	page.on("download", () => downloads++);
	await openFolder(page, game);
	await page.locator("#tab-text").click();
	await createProject(page, "Other");
	await translate(page, "Play", "Jugar");
	await createProject(page, "Turkish");
	await translate(page, "Play", "Oyna");
	await translate(page, "Stop", "Dur");
	const start = () => page.locator("#text-build").click();
	await (await hold(page, "build", start)).cancel();
	await expect(errors(page)).toHaveCount(0);

	await translate(page, "Quit", "Çıkış");
	const check = await hold(page, "plan", start);
	await switchTo(page, "Other");
	await check.release();
	await expect(errors(page)).toContainText("Nothing was built, because another project has been opened");

	await switchTo(page, "Turkish");
	await expectTranslations(page, ["Oyna", "Çıkış", "Dur"]);
	const dying = await hold(page, "build", start);
	await dying.kill();
	await expect(errors(page)).toContainText("worker stopped");
	await expect(page.locator("#jobs > *")).toHaveCount(0);
	await expect(report(page)).toBeHidden();

	expect(linesOf(unzip(await buildText(page), game))).toEqual(["Oyna", "Çıkış", "Dur"]);
	expect(downloads).toBe(1);
});
