// Long jobs that are cancelled, overtaken, or cannot write.
import { mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { hold } from "./hold.ts";
import { find, press, viewer } from "./revising.ts";
import { choose, column, drop, expect, give, madeUp, openFolder, openSample, rows, test, verdict } from "./site.ts";

const title = (page: Page) => page.locator(".titlebar h1");
const errors = (page: Page) => page.locator(".notice[data-tone=error]");

/** Cancels a save, then saves again. Only the second may reach the downloads. */
async function cancelThenSave(page: Page, method: "export" | "extract" | "build", save: () => Promise<void>) {
	let downloads = 0;
	page.on("download", () => downloads++);
	await (await hold(page, method, save)).cancel();
	await expect(page.locator("#toast")).not.toContainText("Saved");
	await Promise.all([page.waitForEvent("download"), save()]);
	expect(downloads).toBe(1);
	await expect(errors(page)).toHaveCount(0);
}

async function extractAll(page: Page) {
	await page.locator("[data-extract=listed]").click();
	await page.locator("#extract [data-slot=save]").click();
}

test("a cancelled opening leaves what was there before", async ({ page }) => {
	await page.goto("./");
	const open = () => page.locator("#open-folder").setInputFiles(madeUp("modded"));
	await (await hold(page, "open", open)).cancel();
	await expect(page.locator("#welcome")).toBeVisible();
	await open();
	await expect(rows(page).first()).toBeVisible();
	await (await hold(page, "open", () => page.locator("#open-files").setInputFiles(madeUp("mod.zip")))).cancel();
	await choose(page, "00A2D1CF915BA8CE");
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
	await expect(title(page)).not.toContainText("mod.zip");
	await expect(errors(page)).toHaveCount(0);
});

test("a cancelled hash list leaves the names as they were", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	const read = (hint: string) => give(page, "hash_list.txt", `007C2FAF31687669.GFXI,${hint}\n`);
	await (await hold(page, "addNames", () => read("first"))).cancel();
	await expect(page.locator("#no-names")).toBeVisible();
	await expect(page.locator("#forget-names")).toBeHidden();
	await read("second");
	await expect(page.locator("#names")).toHaveAttribute("data-remembered");
	await (await hold(page, "addNames", () => read("third"))).cancel();
	await choose(page, "007C2FAF31687669");
	await expect(page.locator("#detail")).toContainText("Hint, not the path: second");
});

test("a cancelled sort returns to load order, and a cancelled search lists nothing", async ({ page }) => {
	await openSample(page, "modded");
	const first = (await column(page, "id").first().textContent()) ?? "";
	const heading = page.getByRole("columnheader", { name: "Name" });
	await (await hold(page, "rows", () => heading.click())).cancel();
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await expect(heading).not.toHaveAttribute("aria-sort");
	await expect(column(page, "id").first()).toHaveText(first);

	await (await hold(page, "rows", () => page.locator("#search").fill("title"))).cancel();
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await expect(page.locator("#row-count")).toContainText("Cancelled");
	await expect(rows(page)).toHaveCount(0);
	await choose(page, "title.png");
	await expect(verdict(page)).toContainText("chunk0patch200.rpkg");
});

test("a cancelled list, extraction or build saves nothing", async ({ page }) => {
	await openSample(page, "modded");
	await cancelThenSave(page, "export", () => page.getByRole("button", { name: "Save as CSV" }).click());
	await expect(page.locator("#toast")).toBeEmpty();
	await cancelThenSave(page, "extract", () => extractAll(page));
	await choose(page, "guest_list.json");
	await expect(verdict(page)).toContainText("chunk3");
	await page.locator("#pick-chosen").click();
	await expect(page.locator("#toast")).toBeEmpty();
	await cancelThenSave(page, "build", () => page.locator("#build-save").click());
});

test("a cancelled comparison shows no result, and can be run again", async ({ page }) => {
	await openSample(page, "modded");
	await page.getByRole("tab", { name: "Compare" }).click();
	await (await hold(page, "compare", () => page.locator("#compare-folder").setInputFiles(madeUp("updated")))).cancel();
	await expect(page.locator("#comparison")).toBeHidden();
	await page.locator("#compare-again").click();
	await expect(page.locator("#comparison")).toContainText("nightjar_sans");
});

test("cancelled hashing offers no file, not even the one made by another rule", async ({ page }) => {
	await page.goto("hash/");
	const hash = () => give(page, "paths.txt", "[assembly:/a.jpg].pc_jpeg\n".repeat(10_000));
	await hash();
	await expect(page.locator("#bulk")).toContainText("from paths.txt");
	await (await hold(page, "hashFile", () => page.getByLabel("Hash for").selectOption("first-light pc"))).cancel();
	await expect(page.locator("#bulk")).toBeHidden();
	await hash();
	await expect(page.locator("#bulk")).toBeVisible();
});

test("reading the game's text in order to edit a string shows progress, and can be cancelled", async ({ page }) => {
	await openSample(page, "first-mod");
	await find(page, "small_talk", "host");
	await (await hold(page, "draftStatus", () => press(page, "Edit"))).cancel();
	await expect(viewer(page)).toContainText("Has anyone");
	await expect(page.locator("#edit-inside")).toHaveAttribute("aria-pressed", "false");
});

test("a second drop waits for the first, and lies on top of it", async ({ page }) => {
	await page.goto("./");
	const first = await hold(page, "open", () => drop(page, madeUp("modded")));
	await drop(page, madeUp("mod.zip"));
	await expect(page.locator("#drop-cover")).toBeHidden();
	await first.release();
	await expect(title(page)).toHaveText(/modded.* \+ mod\.zip/);
	await choose(page, "00A2D1CF915BA8CE");
	await expect(verdict(page)).toContainText("chunk0patch300.rpkg");
});

test("a drop before the module has arrived shows that it waits, and then opens", async ({ page, context }) => {
	let arrive = () => {};
	const arrived = new Promise<void>((resolve) => {
		arrive = resolve;
	});
	await context.route(/explorer-\w+\.wasm/, (route) => arrived.then(() => route.continue()));
	await page.goto("./");
	await drop(page, madeUp("modded/Runtime/chunk0.rpkg"));
	await expect(page.locator("#jobs [data-slot=cancel]")).toBeVisible();
	arrive();
	await expect(column(page, "source").first()).toHaveText("chunk0.rpkg");
});

test.describe("a large file", () => {
	const size = 65 * 2 ** 20;

	const scratchFiles = (page: Page) =>
		page.evaluate(async () => {
			const names = [];
			for await (const name of (await (await navigator.storage.getDirectory()).getDirectoryHandle("saving")).keys())
				names.push(name);
			return names.length;
		});

	test.beforeEach(async ({ page }, info) => {
		// A version 1 base with one resource, all zeros.
		const tables = Buffer.alloc(60);
		tables.write("GKPR");
		for (const [at, value] of Object.entries({ 4: 1, 8: 20, 12: 24, 16: 1, 24: 60, 48: size })) {
			tables.writeUInt32LE(value, Number(at));
		}
		tables.write("DXET", 36);
		mkdirSync(info.outputPath("game"));
		writeFileSync(info.outputPath("game/chunk0.rpkg"), tables);
		truncateSync(info.outputPath("game/chunk0.rpkg"), tables.length + size);
		// As the real picker does, this one empties the file at once. The user picks the package that is open.
		await page.exposeFunction("emptyThePackage", () => truncateSync(info.outputPath("game/chunk0.rpkg"), 0));
		await page.addInitScript(() => {
			const showSaveFilePicker = async () => {
				await Reflect.get(window, "emptyThePackage")();
				return (await navigator.storage.getDirectory()).getFileHandle("chunk0.rpkg", { create: true });
			};
			Object.assign(window, { showSaveFilePicker });
		});
		await openFolder(page, info.outputPath("game"));
	});

	test("costs no file that existed, whether it is cancelled or saved", async ({ page }, info) => {
		await (await hold(page, "extract", () => extractAll(page), "drain")).cancel();
		await expect.poll(() => scratchFiles(page)).toBe(0);
		const [download] = await Promise.all([page.waitForEvent("download"), extractAll(page)]);
		const archive = readFileSync(await download.path());
		expect(archive.length).toBeGreaterThan(size);
		expect(archive.subarray(-22, -18).toString()).toBe("PK\x05\x06");
		expect(statSync(info.outputPath("game/chunk0.rpkg")).size).toBeGreaterThan(size);
	});

	test("that the disk has no room for is reported, and leaves nothing", async ({ page }) => {
		await page.workers()[0]?.evaluate(() => {
			FileSystemWritableFileStream.prototype.write = () => Promise.reject(new DOMException("", "QuotaExceededError"));
		});
		await extractAll(page);
		await expect(errors(page)).toContainText(/could not be written.*Free some space/);
		expect(await scratchFiles(page)).toBe(0);
	});

	test("is put together in memory where private storage is forbidden", async ({ page }) => {
		await page.evaluate(() => {
			navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
		});
		await Promise.all([page.waitForEvent("download"), extractAll(page)]);
	});
});

test("a slow check gives way to a search, and then ends by itself", async ({ page }) => {
	await page.goto("./");
	const check = await hold(page, "check", () => page.locator("[data-sample=broken]").click());
	await page.locator("#search").fill("no such thing");
	await check.release();
	await expect(page.locator("#no-rows")).toBeVisible();
	await expect(page.locator("#check-strip")).toContainText("errors");
	expect((await check.answered()).slice(-2)).toEqual(["rows", "check"]);
});

test("a cancelled check says so, and can be run again", async ({ page }) => {
	await page.goto("./");
	await hold(page, "check", () => page.locator("[data-sample=broken]").click());
	await page.locator("#jobs > *", { hasText: "Checking" }).getByRole("button").click();
	await expect(page.locator("#check-strip")).toContainText("Not checked.");
	await expect(page.locator("#main")).toBeFocused();
	await page.getByRole("button", { name: "Check now" }).click();
	await expect(page.locator("#check-strip")).toContainText("errors");
	await expect(page.locator("#tab-resources")).toBeFocused();
});

test("a cancelled reading of the text says so, and can be run again", async ({ page }) => {
	await openSample(page, "contents");
	await (await hold(page, "textRows", () => page.locator("#tab-text").click())).cancel();
	await expect(page.locator("#text-none")).toContainText("The text has not been read.");
	await page.locator("#text-retry").click();
	await expect(page.locator("#text-progress")).toContainText("of 12 translated");
	await expect(page.locator("#tab-text")).toBeFocused();
	await expect(errors(page)).toHaveCount(0);
});

test("progress stays clear of the what-if's banner in a low window", async ({ page }) => {
	await page.setViewportSize({ width: 1366, height: 650 });
	await openSample(page, "modded");
	await page.locator("#tab-mods").click();
	await page.locator("#mod-list .head [data-slot=on]").last().click();
	await expect(page.locator("#what-if")).toContainText("The winner changes");
	await page.locator("#tab-compare").click();
	await hold(page, "compare", () => page.locator("#compare-folder").setInputFiles(madeUp("updated")));
	const job = page.locator("#jobs > *").last();
	await expect(job).toBeVisible();
	const [box, banner] = [await job.boundingBox(), await page.locator("#what-if").boundingBox()];
	expect(Number(box?.y) + Number(box?.height)).toBeLessThanOrEqual(Number(banner?.y));
});
