// Follows the manual's "Make your first mod", saves it in each form, and sees every change win.
import type { Page } from "@playwright/test";
import { filesIn } from "./built.ts";
import { fileWith, panel, saveBuild } from "./making.ts";
import { control, enter, find, input, node, press, viewer } from "./revising.ts";
import { illustrate } from "./screenshots.ts";
import { choose, drop, dropOn, expect, openSample, rows, test } from "./site.ts";

/** Paints red and white tiles, at a size that a texture cannot have. */
async function tiles(page: Page): Promise<string> {
	const bytes = await page.evaluate(async () => {
		const canvas = new OffscreenCanvas(300, 300);
		const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
		for (let tile = 0; tile < 25; tile++) {
			context.fillStyle = tile % 2 ? "white" : "#c00000";
			context.fillRect(60 * (tile % 5), 60 * Math.floor(tile / 5), 60, 60);
		}
		return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
	});
	return fileWith("tiles.png", Buffer.from(bytes));
}

async function showMarble(page: Page) {
	await page.locator("#tab-resources").click();
	await choose(page, "marble.texture");
	await rows(page).filter({ hasText: "wins" }).first().click();
	await expect(viewer(page).locator("canvas")).toHaveAttribute("data-painted");
}

const cornerIsRed = (canvas: HTMLCanvasElement) => {
	const context = new OffscreenCanvas(1, 1).getContext("2d");
	context?.drawImage(canvas, 0, 0);
	const [red = 0, green = 0] = context?.getImageData(0, 0, 1, 1).data ?? [];
	return red > 180 && green < 20;
};

test.use({ viewport: { width: 1366, height: 768 } });

test("an item, an entity, a string and a texture are changed, saved in both forms, and win @manual", async ({
	page,
}) => {
	await openSample(page, "first-mod");
	await find(page, "pro.repo", "coin");
	await press(page, "Edit");
	await enter(page, "Noise", "40");
	await expect(input(page, "Noise")).toContainText("The game has: 8");
	await expect(control(page, "Noise")).toBeFocused();
	await expect(node(page, "Coin")).toContainText("changed");
	await illustrate(page, "first-mod-item");

	await find(page, "garden_party TEMP", "wine");
	await control(page, "m_bLocked").uncheck();
	await expect(input(page, "m_bLocked")).toContainText("The game has: true");
	await illustrate(page, "first-mod-door");

	await find(page, "small_talk", "host");
	await enter(page, "English", "Who has my coin?");
	await expect(input(page, "English")).toContainText("The game has: Has anyone");
	await page.locator("#tab-text").click();
	await page.locator("#text-search").fill("our host");
	await expect(page.locator("#panel-text")).toContainText("Who has my coin?");

	await showMarble(page);
	expect(await viewer(page).locator("canvas").evaluate(cornerIsRed)).toBe(false);
	await dropOn(viewer(page).locator("canvas"), await tiles(page));
	await page.getByRole("button", { name: "Scale it" }).click();
	await expect(page.locator("#picture-change [data-finished]")).toBeVisible();
	await illustrate(page, "first-mod-texture");
	await page.getByRole("button", { name: "Go to the Build tab" }).click();

	const patches = await saveBuild(page);
	expect(filesIn(patches).join()).toMatch(/chunk0patch10\.rpkg.*chunk3patch10\.rpkg/);
	await page.getByRole("radio", { name: "A Simple Mod Framework mod" }).check();
	await page.getByLabel("Mod name").fill("Open cellar");
	await page.getByLabel("Author").fill("Wren");
	await expect(panel(page)).toContainText("Wren.Opencellar");
	await page.locator("#build-save").scrollIntoViewIfNeeded();
	await illustrate(page, "first-mod-save");
	const mod = await saveBuild(page);
	for (const ending of ["manifest.json", ".repository.json", ".entity.patch.json", ".texture.tga"]) {
		expect(filesIn(mod).filter((name) => name.endsWith(ending))).toHaveLength(1);
	}

	for (const zip of [patches, mod]) {
		await openSample(page, "first-mod");
		await drop(page, zip);
		await expect(page.getByText("What is open (2)")).toBeVisible();
		await find(page, "pro.repo", "coin");
		await expect(viewer(page).locator(".field-list")).toContainText("Noise 40");
		await find(page, "garden_party.entity TEMP", "wine");
		await expect(viewer(page).locator(".field-list li", { hasText: "m_bLocked" })).toContainText("false");
		await find(page, "small_talk", "my coin");
		await expect(viewer(page).locator(".field-list")).toContainText("Who has my coin?");
		await showMarble(page);
		await expect.poll(() => viewer(page).locator("canvas").evaluate(cornerIsRed)).toBe(true);
	}
});
