// Puts pictures in the place of a texture and a GFXI, in the game that core/internal/fixtures writes.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { filesIn } from "./built.ts";
import { addFiles, chooseFiles, errors, fileWith, inputs, item, items, panel, saveBuild } from "./making.ts";
import { choose, drop, dropOn, expect, madeUp, openFolder, reload, rows, test } from "./site.ts";

const texture = "00000000000000B0";
const icon = "00000000000000B2";
const picture = (name: string) => madeUp(`pictures/${name}`);
const dialog = (page: Page) => page.locator("#picture-change");
const shown = (page: Page) => page.locator("#viewer canvas");

/** Names the colour of a canvas's first pixel, which the encoding may have moved a little. */
async function expectColour(canvas: Locator, name: string) {
	const colour = (canvas: HTMLCanvasElement) => {
		const context = new OffscreenCanvas(1, 1).getContext("2d");
		context?.drawImage(canvas, 0, 0);
		const levels = [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
		return ["red", "green", "blue"].find((_, at) => Number(levels[at]) > 240) ?? (levels[0] ? "grey" : "nothing");
	};
	await expect.poll(() => canvas.evaluate(colour)).toBe(name);
}

/** Keeps the encoders from loading until the result is called. */
async function holdEncoders(page: Page): Promise<() => void> {
	let release: () => void = () => undefined;
	const released = new Promise<void>((resolve) => (release = resolve));
	await page.context().route("**/encoders-*.wasm", (route) => released.then(() => route.continue()));
	return release;
}

async function expectFinished(page: Page, colour: string) {
	await expectColour(dialog(page).locator("[data-finished] [data-slot=newer]"), colour);
}

async function showWinner(page: Page, id: string) {
	await page.locator("#tab-resources").click();
	await choose(page, id);
	await rows(page).filter({ hasText: "wins" }).click();
}

test("pictures replace a texture and a GFXI, outlast a reload, and win in both forms", async ({ page }) => {
	const fetched: string[] = [];
	page.context().on("request", (request) => request.url().includes("/encoders-") && fetched.push(request.url()));
	const release = await holdEncoders(page);
	await openFolder(page, madeUp("textured"));
	await choose(page, texture);
	await expectColour(shown(page), "grey");
	expect(fetched).toEqual([]);

	await dropOn(shown(page), picture("red.png"));
	await expectColour(dialog(page).locator("[data-slot=older]"), "grey");
	await expectColour(dialog(page).locator("[data-slot=newer]"), "red");
	await expect(dialog(page)).toContainText(
		"Encoding 512 × 512 as BC7… red.png has no alpha, so the old alpha is kept.",
	);
	await dialog(page).getByRole("button", { name: "Cancel" }).click();
	await expect(dialog(page)).toContainText("The encoding of red.png was cancelled");
	await expect(page.locator("#project-undo")).toHaveAttribute("aria-disabled", "true");
	release();

	await dropOn(dialog(page), fileWith("notes.png", "No picture at all."));
	await expect(dialog(page)).toContainText("notes.png: it is not a PNG, JPEG, TGA or DDS picture");
	await dropOn(dialog(page), picture("green.png"));
	await expect(dialog(page)).toContainText("the picture is 300 × 200, and a texture's sides must be powers of two");
	await expectAccessible(page);
	await dialog(page).getByRole("button", { name: "Scale it to 256 × 256" }).click();
	await expectFinished(page, "green");
	await chooseFiles(page, dialog(page).getByRole("button", { name: "Choose another" }), picture("red.png"));
	await expectFinished(page, "red");
	await page.keyboard.press("Escape");
	await expect(page.locator("#viewer")).toContainText("“My project” replaces it with red.png.");

	await choose(page, icon);
	await expect(shown(page)).toHaveAttribute("data-painted", "40x30");
	await chooseFiles(page, page.getByRole("button", { name: "Replace the picture" }), picture("blue.tga"));
	await expectFinished(page, "blue");
	await page.keyboard.press("Escape");
	await page.locator("#viewer").getByRole("button", { name: "Revert" }).click();
	await page.locator("#tab-build").click();
	await expect(items(page)).toHaveCount(2);
	await page.locator("#project-undo").click();
	await expect(item(page, icon)).toContainText("made from blue.tga");
	await expect(errors(page)).toHaveCount(0);
	await expect.poll(() => page.workers().length).toBe(1);

	await reload(page);
	fetched.length = 0;
	await openFolder(page, madeUp("textured"));
	const patches = fileWith("patches.zip", readFileSync(await saveBuild(page)));
	await panel(page).getByRole("radio", { name: "A Simple Mod Framework mod" }).check();
	await expect(panel(page).locator(".verdict")).toContainText("the mod");
	const mod = await saveBuild(page);
	expect(filesIn(mod)).toContainEqual(expect.stringMatching(/B0~0+B1\.texture\.tga$/));
	expect(fetched).toEqual([]);

	for (const build of [patches, mod]) {
		await openFolder(page, madeUp("textured"));
		await drop(page, build);
		await expect(page.getByText("What is open (2)")).toBeVisible();
		await showWinner(page, `${texture} TEXT`);
		await expectColour(shown(page), "red");
		await showWinner(page, icon);
		await expectColour(shown(page), "blue");
	}
});

test("pictures among added files are encoded, and each that is left out is named", async ({ page }) => {
	const named = (id: string, name: string) => fileWith(`${id}.png`, readFileSync(picture(name)));
	const files = [named(texture, "red.png"), named(icon, "green.png")];
	const release = await holdEncoders(page);
	await openFolder(page, madeUp("textured"));
	await addFiles(page, ...files);
	await page
		.locator(".job", { hasText: `Encoding ${texture}.png` })
		.getByRole("button")
		.click();
	await expect(errors(page)).toContainText(`${texture}.png: its encoding was cancelled`);
	await expect(errors(page)).toContainText(`${icon}.png: its encoding was cancelled`);
	await expect(panel(page)).toContainText("2 pictures not encoded");
	release();

	await addFiles(page, ...files);
	await expect(errors(page)).toContainText(`${icon}.png: the picture is 300 × 200, and a GFXI must keep its size`);
	await expect(items(page)).toHaveCount(2);
	await expect(panel(page)).toContainText(`${icon}.png is left out`);
	await page.getByRole("button", { name: "Scale it" }).click();
	await expect(items(page)).toHaveCount(3);
	await expect(panel(page)).not.toContainText("is left out");
	await expect(inputs(page)).toHaveCount(1);
	await panel(page).getByRole("button", { name: "Take out" }).click();
	await expect(items(page)).toHaveCount(0);
});
