// Asks of framework mods what players ask, without deploying them.
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { copyOf, fileWith } from "./making.ts";
import { losses, modRow, shared, showContents, showShared } from "./mods-tab.ts";
import { choose, expect, give, madeUp, reload, rows, saveWith, test } from "./site.ts";

const framework = "Game/Simple Mod Framework";
const deploy = (page: Page) => page.locator("#deploy");
const banner = (page: Page) => page.locator("#what-if");
const undo = (page: Page) => banner(page).getByRole("button", { name: "Undo", exact: true });
const viewer = (page: Page) => page.locator("#viewer");

async function openFramework(page: Page) {
	await page.goto("./");
	await page.locator("[data-sample=framework]").click();
}

async function add(page: Page, folder: string) {
	await page.locator("#open-folder").setInputFiles(folder);
	await expect(page.locator("#tab-mods")).toHaveAttribute("aria-selected", "true");
}

const openText = (page: Page, lines: string[]) =>
	page.goto(`./#v=1&system=glacier&contents=${encodeURIComponent(lines.join("\n"))}&end`);

/** Shows the copy of the boathouse that loads, and gives the one property of its lantern, whose name only a mod tells. */
async function lanternPower(page: Page) {
	await page.locator("#tab-resources").click();
	await page.locator("#state").selectOption("wins");
	await choose(page, "TEMP");
	await viewer(page).getByLabel("Search inside").fill("Lantern");
	await viewer(page).getByRole("row", { name: "Lantern" }).click();
	return viewer(page).locator(".field-list li", { hasText: "float32" }).locator(".value");
}

test("will it deploy? The stop is named, and a remedy mends it", async ({ page }) => {
	await openFramework(page);
	await expect(deploy(page)).toContainText("The deploy would stop.");
	await expect(deploy(page)).toContainText(/Bright Lantern.*Dusk has removed.*SetPropertyValue.*entity\.patch\.json/s);
	await expect(deploy(page)).not.toContainText("These mods are deployed");
	await expectAccessible(page);
	await deploy(page).getByRole("button", { name: "Untick the option" }).click();
	await expect(deploy(page).getByText("Nothing stops the deploy.")).toBeFocused();
	await expect(modRow(page, "Heron.BrightLantern")).not.toContainText("stops the deploy");
	await undo(page).click();
	await expect(deploy(page)).toContainText("The deploy would stop.");
});

test("what does it change? Old and new values, however many, and pictures", async ({ page }) => {
	const fields = Array.from({ length: 230 }, (_, i) => `repository 5eed0001/Field${i} = ${1000 + i}`);
	const item = "dda002e9-02b1-4208-82a5-cf059f3c79cf";
	fields[0] = `repository 5eed0001/Field0 = ${item}`;
	await openText(page, [
		"chunk0.rpkg",
		"lifelike",
		"adds [a:/logo.png].gfx",
		"mod a",
		...fields,
		"replaces [a:/logo.png].gfx",
		"mod b",
		"repository 5eed0001/Field0 = none",
		`repository ${item}/Noise = 3`,
	]);
	await showContents(page, "a");
	const pictures = page.locator("#mod-contents canvas[data-painted]");
	await expect(pictures).toHaveCount(2);
	expect((await pictures.first().screenshot()).equals(await pictures.last().screenshot())).toBe(false);

	await page.getByRole("button", { name: "Show all 230 changes" }).click();
	const all = page.locator("#mod-changes");
	await expect(all.locator("li")).toHaveCount(200);
	await all.getByRole("button", { name: "Show more" }).click();
	await expect(all.locator("li")).toHaveCount(230);
	await all.getByLabel("Search the changes").fill("field229");
	await expect(all.locator("li :is(del, ins)")).toHaveText(["25", "1229"]);
	await expectAccessible(page);
	await page.goBack();
	await expect(all).toBeHidden();
	await expect(pictures.first()).toBeVisible();

	// An ID is a link, here and in the table of who wins.
	const fieldsShown = viewer(page).locator(".field-list");
	await page.locator("#mod-contents ins").getByRole("button", { name: item }).click();
	await expect(fieldsShown).toContainText(item);
	await page.locator("#tab-mods").click();
	await losses(page).getByText("Show the table").click();
	await page.locator("#mod-tables td").getByRole("button", { name: item }).click();
	await expect(fieldsShown).toBeVisible();
	await expect(fieldsShown).toContainText(item);
});

test("what is lost? A table marks the winner and the stop in words, and scrolls inside itself", async ({ page }) => {
	await openFramework(page);
	await losses(page).filter({ hasText: "Open Doors, then Hard Mode" }).getByText("Show the table").click();
	const table = page.locator("#mod-tables table");
	await expect(table.locator("thead [data-slot=name]")).toHaveText([
		"The game",
		"Open Doors",
		"Hard Mode",
		"Dusk",
		"Bright Lantern",
	]);
	const cells = (place: string) => table.getByRole("row", { name: place }).getByRole("cell");
	await expect(cells("m_fSecondsToPick")).toHaveText(["8", "lost 1", "✓ wins 30", "", ""]);
	await expect(table.getByRole("rowheader", { name: "m_fSecondsToPick" })).toContainText("Hard Mode wins.");
	await expect(cells("m_fDiffusePower")).toHaveText(["1.5", "", "", /removed/, "✕ fails 6"]);
	await expectAccessible(page);

	await page.setViewportSize({ width: 360, height: 740 });
	await cells("m_fDiffusePower").last().scrollIntoViewIfNeeded();
	await expect(table.getByRole("rowheader", { name: "m_fDiffusePower" })).toBeInViewport();
	const scrolled = (place: string) => page.locator(place).evaluate((element) => element.scrollLeft > 0);
	expect(await Promise.all([".contest-table", "#mod-tables > .body", "html"].map(scrolled))).toEqual([
		true,
		false,
		false,
	]);
	await page.keyboard.press("Escape");

	await showShared(page);
	await page.getByLabel("Show the harmless ones too").check();
	await expect(shared(page).filter({ hasText: "pro.repo" })).toContainText("harmless");
});

test("is it deployed? Patch 300 may hold an older version, and the result can be seen", async ({ page }) => {
	await page.goto("./");
	await add(page, madeUp("lantern"));
	await expect(deploy(page)).toContainText("These mods are deployed");
	await page.locator("#close").click();

	const game = copyOf("lantern");
	cpSync(madeUp(join("lantern-newer", framework)), join(game, framework), { recursive: true });
	await add(page, game);
	await expect(deploy(page)).toContainText("The game does not hold the mods as they are set here.");
	await expect(modRow(page, "Heron.Lantern").locator(".badges")).toContainText("not deployed");
	await expect(await lanternPower(page)).toHaveText("6");
	await expect(banner(page)).toBeHidden();

	await page.locator("#tab-mods").click();
	await page.getByLabel("Show the other tabs as a deploy would leave the game").check();
	await expect(banner(page)).toContainText("mods are applied");
	await expect(await lanternPower(page)).toHaveText("9");
	await undo(page).click();
	await expect(banner(page)).toBeHidden();
	await page.locator("#tab-mods").click();
	await expect(page.locator("#as-deployed")).not.toBeChecked();
});

test("what did the update break? Compare lists the mod and the place", async ({ page }) => {
	await page.goto("./");
	await add(page, madeUp("lantern"));
	await page.locator("#tab-compare").click();
	await page.locator("#compare-folder").setInputFiles(madeUp("lantern-updated"));
	const affected = page.locator(".differences").first();
	await expect(affected.locator("h2")).toHaveText("Affected mod Bright Lantern");
	await expect(affected.locator("li [data-slot=note]")).toContainText("deploy");
});

test("what is in it? A mod's resources are listed and shown, with and without the game", async ({ page }) => {
	const download = madeUp(join("lantern-newer", framework, "Mods"));
	await page.goto("./");
	await add(page, madeUp(join("framework", framework, "Mods")));
	await page.locator("#tab-resources").click();
	await choose(page, "GFXI");
	await expect(viewer(page).locator("canvas")).toHaveAttribute("data-painted");
	await choose(page, "LOCR");
	await expect(viewer(page)).toContainText("Folding chair");
	await expect(banner(page)).toBeHidden();
	await page.locator("#close").click();

	await page.locator("#open-folder").setInputFiles(madeUp("lantern-newer/Game/Runtime"));
	await expect(await lanternPower(page)).toHaveText("2");
	await add(page, download);
	await expect(await lanternPower(page)).toHaveText("9");
	await expect(banner(page)).toContainText("mods are applied");
	await expect(banner(page).getByRole("button")).toHaveCount(0);
	await page.locator("#tab-build").click();
	await expect(banner(page).getByText("without the framework's mods applied")).toBeVisible();
});

/** A mod whose own entity has an enum, which only the type table can turn into the game's bytes. */
function modWithEnum(): string {
	const root = { parent: null, name: "Lamp", factory: "00000000000000F1", blueprint: "00000000000000B1" };
	const entity = {
		tempHash: "00000000000000E1",
		tbluHash: "00000000000000E2",
		rootEntity: "abcd",
		entities: { abcd: { ...root, properties: { m_eMood: { type: "EMood", value: "Gloomy" } } } },
		propertyOverrides: [],
		overrideDeletes: [],
		pinConnectionOverrides: [],
		pinConnectionOverrideDeletes: [],
		externalScenes: [],
		extraFactoryDependencies: [],
		extraBlueprintDependencies: [],
		comments: [],
		subType: "template",
		quickEntityVersion: 3.1,
	};
	const manifest = { id: "a.Lamp", name: "Lamp", description: "", authors: ["a"], version: "1.0.0" };
	const more = { frameworkVersion: "2.33.0", contentFolders: ["content"] };
	const mod = dirname(fileWith("Lamp/manifest.json", JSON.stringify({ ...manifest, ...more })));
	cpSync(fileWith("lamp.entity.json", JSON.stringify(entity)), join(mod, "content/chunk0/lamp.entity.json"));
	return mod;
}

test("the type table takes effect when it is dropped, outlasts a reload, and can be forgotten", async ({ page }) => {
	const mod = modWithEnum();
	const needsTable = viewer(page).getByText("the type table is needed");
	async function showLamp() {
		await add(page, mod);
		await page.locator("#tab-resources").click();
		await choose(page, "TEMP");
		await expect(viewer(page)).toContainText("Gloomy");
	}
	await page.goto("./");
	await showLamp();
	await expect(needsTable).toContainText("glacier-bin1");
	await expect(page.locator("#no-types")).toBeVisible();

	const enums = [{ name: "EMood", size: 4, values: [{ name: "Gloomy", value: 7 }] }];
	await give(page, "ZHMTypes.json", JSON.stringify({ enums, structs: [] }));
	await expect(page.locator(".notice")).toContainText("a table of 1 type, which this browser remembers");
	await expect(viewer(page)).toContainText("Gloomy");
	await expect(needsTable).toBeHidden();

	await reload(page);
	await showLamp();
	await expect(needsTable).toBeHidden();
	await expect(page.locator("#no-types")).toBeHidden();
	const saved = await saveWith(page, viewer(page).getByRole("button", { name: "Save", exact: true }));
	expect(saved).toMatch(/\.entity\.json$/);
	expect(readFileSync(saved, "utf8")).toContain('"Gloomy"');

	await page.getByRole("button", { name: "Forget other names and types" }).click();
	await expect(needsTable).toBeVisible();
	await expect(rows(page)).toHaveCount(1);
});

test("a real entity with an enum is saved only with the type table, and says so in plain view", async ({ page }) => {
	const real = process.env.PACKICE_REAL_FILES ?? "";
	test.skip(!real, "The real files are not switched on.");
	const save = viewer(page).getByRole("button", { name: "Save", exact: true });
	await page.goto("./");
	await page.locator("#open-folder").setInputFiles(join(real, "entities/convert/00056A0F75E345F6"));
	await choose(page, "TEMP");
	await save.click();
	await expect(viewer(page).getByRole("alert")).toContainText(/type table is needed.*glacier-bin1/);
	await page.locator("#open-files").setInputFiles(join(real, "names/ZHMTypes.json"));
	await expect(page.locator(".notice")).toContainText("which this browser remembers");
	expect(readFileSync(await saveWith(page, save), "utf8")).toContain("IRenderMaterialEntity.EModifierOperation");
});
