// A game comes back on a later visit with all that was set, whatever the browser can or cannot open by itself.
import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { drop, expect, madeUp, openFolder, reload, rows, test } from "./site.ts";

const archive = (name: string) => join(import.meta.dirname, "../../core/internal/format/unarchive/testdata", name);
const title = (page: Page) => page.locator(".titlebar h1");
const names = (page: Page) => page.locator("#mod-list [data-slot=name]");

async function chooseWith(page: Page, button: Locator, path: string) {
	const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
	await chooser.setFiles(path);
}

/** Reloads once all the inputs are in the browser's storage. */
async function leave(page: Page) {
	const { length } = await page.locator("#inputs li").all();
	await expect.poll(async () => ((await stored(page, "last-games-2")) as Kept[])[0]?.drops.flat().length).toBe(length);
	await reload(page);
}

interface Kept {
	drops: { handle: FileSystemHandle }[][];
}

function stored(page: Page, key: string): Promise<unknown> {
	return page.evaluate(async (key) => {
		const done = <T>(request: IDBRequest<T>) =>
			new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
		const database = await done(indexedDB.open("packice"));
		return (await done(database.transaction("files").objectStore("files").get(key))) ?? [];
	}, key);
}

test("after Open folder, Reopen names the folder and restores the order, switches and options", async ({ page }) => {
	await page.goto("./");
	await page.locator("#open-folder").setInputFiles(madeUp("framework"));
	await page.locator("#open-files").setInputFiles(archive("chair.7z"));
	await expect(title(page)).toHaveText("framework + chair.7z");
	await page.getByRole("button", { name: "Hard Mode", exact: true }).click();
	await page.getByLabel("Harder locks").uncheck();
	await page.getByRole("switch", { name: "Key Helper" }).uncheck();
	await page.getByRole("button", { name: "Move Chair up" }).click();
	await expect(page.locator("#what-if")).toContainText(/Key Helper.*Hard Mode.*Loading later/);
	await expect(names(page).last()).not.toHaveText("Chair");
	const order = await names(page).allTextContents();
	await leave(page);

	await page.locator("[data-sample=c4]").click();
	await page.locator("#close").click();
	await expect(page.locator("#reopen")).toHaveText("Reopen framework + chair.7z");
	await expect(page.locator("#reopen-hint")).toContainText("the folder “framework”");
	await chooseWith(page, page.locator("#reopen"), madeUp("framework"));
	await expect(page.locator(".notice", { hasText: "“chair.7z” was open too" })).toBeVisible();
	await expect(page.locator("#what-if")).toContainText("Key Helper");
	await chooseWith(page, page.getByRole("button", { name: "Choose files" }), archive("chair.7z"));
	await expect(names(page)).toHaveText(order);
	await expect(page.getByRole("switch", { name: "Key Helper" })).not.toBeChecked();
	await page.getByRole("button", { name: "Hard Mode", exact: true }).click();
	await expect(page.getByLabel("Harder locks")).not.toBeChecked();
	await expect(page.locator(".notice", { hasText: "chair.7z" })).toHaveCount(0);

	await leave(page);
	await page.locator("#open-folder").setInputFiles(madeUp("framework"));
	await expect(page.getByRole("switch", { name: "Key Helper" })).not.toBeChecked();
	await expect(page.locator(".notice", { hasText: "chair.7z" })).toContainText("Add again");

	// What was set for a download waits for it, however often the game is opened without it.
	await leave(page);
	await page.locator("#open-folder").setInputFiles(madeUp("framework"));
	await expect(page.locator("#what-if")).toContainText("Key Helper");
	await page.locator("#open-files").setInputFiles(archive("chair.7z"));
	await expect(names(page)).toHaveText(order);
});

test("a missing ZIP stops nothing, is named in the verdict, and gets its settings when it is back", async ({
	page,
}, info) => {
	const [zip, away] = [info.outputPath("mod.zip"), info.outputPath("away.zip")];
	copyFileSync(madeUp("mod.zip"), zip);
	await page.goto("./");
	for (const path of [madeUp("modded"), zip, archive("chair.7z")]) await drop(page, path);
	await expect(title(page)).toHaveText("modded + mod.zip + chair.7z");
	await page.getByRole("switch", { name: "mod.zip" }).uncheck();
	await page.getByRole("switch", { name: "chunk0patch200.rpkg" }).uncheck();
	await expect(page.locator("#what-if")).toContainText(/patch300.*patch200/);
	await page.locator("#close").click();

	renameSync(zip, away);
	await page.locator("#reopen").click();
	await expect(title(page)).toHaveText("modded + chair.7z");
	await expect(page.locator("#what-if")).toContainText("chunk0patch200.rpkg is switched off");
	await expect(page.locator("#panel-mods")).toContainText("Skipped mod.zip");
	renameSync(away, zip);
	await page.getByRole("button", { name: "Try again" }).click();
	await expect(title(page)).toHaveText("modded + mod.zip + chair.7z");
	await expect(page.locator("#what-if")).toContainText("chunk0patch300.rpkg is switched off");
});

test("a game that is dropped while Reopen waits for permission gets its settings, and keeps new ones", async ({
	page,
}) => {
	await page.addInitScript(() => {
		Object.assign(FileSystemHandle.prototype, { requestPermission: () => new Promise(() => {}) });
	});
	await page.goto("./");
	await drop(page, madeUp("framework"));
	await page.getByRole("switch", { name: "Key Helper" }).uncheck();
	await expect(page.locator("#what-if")).toContainText("Key Helper");
	await leave(page);

	await page.locator("#reopen").click();
	await drop(page, madeUp("framework"));
	await expect(page.getByRole("switch", { name: "Key Helper" })).not.toBeChecked();
	await page.getByRole("switch", { name: "Open Doors" }).uncheck();
	await expect(page.locator("#what-if")).toContainText("Open Doors");
	await leave(page);

	await drop(page, madeUp("framework"));
	await expect(page.locator("#what-if")).toContainText(/Key Helper.*Open Doors/);
});

test("of two tabs with one game, the one that the user comes back to is kept", async ({ page, context }) => {
	const other = await context.newPage();
	for (const [tab, mod] of [
		[page, "Key Helper"],
		[other, "Open Doors"],
	] as const) {
		await tab.goto("./");
		await drop(tab, madeUp("framework"));
		if (tab === other) await expect(tab.locator("#what-if")).toContainText("Key Helper");
		await tab.getByRole("switch", { name: mod }).uncheck();
		await expect.poll(async () => JSON.stringify(await stored(tab, "last-games-2"))).toContain(mod.replace(" ", ""));
	}
	await page.evaluate(() => dispatchEvent(new Event("focus")));
	await reload(page);
	await drop(page, madeUp("framework"));
	await expect(page.locator("#what-if")).toContainText("Switched off: Key Helper.");
});

test("what the last release stored still opens", async ({ page }) => {
	await page.goto("./");
	await drop(page, madeUp("mod.zip"));
	await expect.poll(() => stored(page, "last-games-2")).toHaveLength(1);
	await page.locator("#close").click();
	await page.goto("docs/");
	await page.evaluate(async () => {
		const done = <T>(request: IDBRequest<T>) =>
			new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
		const store = (await done(indexedDB.open("packice"))).transaction("files", "readwrite").objectStore("files");
		const games: Kept[] = await done(store.get("last-games-2"));
		store.clear();
		const drops = [[games[0]?.drops[0]?.[0]?.handle]];
		store.put({ title: "Sample + mod.zip", madeUp: { sample: "modded" }, drops }, "last-game-1");
		const text = "[application]\na=edited";
		const work = {
			steps: [],
			form: { partition: "", number: 0, base: false, version: 0, layout: "" },
			references: {},
			finder: { mode: "automatic", pasted: "", template: "", words: "", wordsFile: undefined },
			edit: { name: "thumbs.dat", bytes: new Blob(["[application]\n"]), text, key: "" },
		};
		await done(store.put(work, "work-1"));
	});
	await page.goto("./");
	await page.getByRole("button", { name: "Continue editing thumbs.dat" }).click();
	await expect(page.locator("#editor ins")).toContainText("a=edited");
	await page.goBack();
	await page.getByRole("button", { name: "Reopen Sample + mod.zip" }).click();
	await expect(title(page)).toHaveText(/^Sample: .*/);
	await expect(page.locator("#inputs li")).toHaveText([/Sample/, /mod\.zip/]);
});

test("a ZIP that cannot be read stays in every verdict until it is removed", async ({ page }, info) => {
	writeFileSync(info.outputPath("cut.zip"), readFileSync(madeUp("mod.zip")).subarray(0, 50));
	await openFolder(page, madeUp("modded"));
	await drop(page, info.outputPath("cut.zip"));
	await page.getByRole("button", { name: "Dismiss" }).click();
	for (const tab of ["check", "mods"]) {
		await page.locator(`#tab-${tab}`).click();
		await expect(page.locator(`#panel-${tab}`)).toContainText("Skipped cut.zip, which could not be opened.");
	}
	await page.locator("#inputs summary").click();
	await expect(page.locator("#inputs li").last()).toContainText("the ZIP archive is incomplete or damaged");
	await page.getByRole("button", { name: "Remove cut.zip" }).click();
	await expect(page.locator("#panel-mods")).not.toContainText("Skipped");
	await page.locator("#tab-resources").click();
	await expect(rows(page).first()).toBeVisible();
});

test("an empty folder of a dropped mod is not called missing", async ({ page }, info) => {
	const mod = info.outputPath("Mod");
	mkdirSync(join(mod, "blobs"), { recursive: true });
	const manifest = { id: "a.One", name: "One", description: "", authors: ["a"], version: "1.0.0" };
	const more = { frameworkVersion: "2.33.0", contentFolders: ["content"], blobsFolders: ["blobs"] };
	writeFileSync(join(mod, "manifest.json"), JSON.stringify({ ...manifest, ...more }));
	mkdirSync(join(mod, "content/chunk0"), { recursive: true });
	writeFileSync(join(mod, "content/chunk0/00AAAAAAAAAAAAAA.JSON"), "{}");
	await page.goto("./");
	await drop(page, mod);
	await expect(page.locator("#check-strip")).toContainText("No problems found");
});

test("another game in a folder of the same name does not get the first one's settings", async ({ page }) => {
	const folderOf = (game: string) => {
		const folder = test.info().outputPath(game, "Runtime");
		cpSync(madeUp("modded/Runtime"), folder, { recursive: true });
		return folder;
	};
	const [first, second] = [folderOf("first"), folderOf("second")];
	copyFileSync(join(second, "chunk1.rpkg"), join(second, "chunk0.rpkg"));
	await openFolder(page, first);
	await page.locator("#tab-mods").click();
	await page.getByRole("switch", { name: "chunk0patch100.rpkg" }).uncheck();
	await expect(page.locator("#what-if")).toContainText("chunk0patch100.rpkg");
	await leave(page);

	await chooseWith(page, page.locator("#reopen"), second);
	await expect(page.locator(".notice", { hasText: "seems to be another game" })).toBeVisible();
	await expect(page.locator("#what-if")).toBeHidden();
	await page.locator("#close").click();
	await page.locator("#open-folder").setInputFiles(first);
	await expect(page.locator("#what-if")).toContainText("chunk0patch100.rpkg");
});
