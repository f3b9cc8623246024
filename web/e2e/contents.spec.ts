import { readdirSync, readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import validator from "gltf-validator";
import { expectAccessible } from "./axe.ts";
import { packice } from "./built.ts";
import { chooseFiles } from "./making.ts";
import { showContents } from "./mods-tab.ts";
import { illustrate } from "./screenshots.ts";
import { choose, expect, give, madeUp, openSample, reload, rows, test } from "./site.ts";

const viewer = (page: Page) => page.locator("#viewer");
const field = (page: Page, name: string) => viewer(page).locator(".field-list li", { hasText: name });

async function saved(page: Page, label: string) {
	const saving = page.waitForEvent("download");
	await viewer(page).getByRole("button", { name: label }).click();
	const download = await saving;
	return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

/** The pixels of a canvas or, if one is given, of an image file. */
const pixelsOf = (canvas: Locator, file?: Buffer) =>
	canvas.evaluate(
		async (canvas: HTMLCanvasElement, file) => {
			const source = file ? await createImageBitmap(new Blob([new Uint8Array(file)])) : canvas;
			const context = new OffscreenCanvas(source.width, source.height).getContext("2d");
			context?.drawImage(source, 0, 0);
			return [...(context?.getImageData(0, 0, source.width, source.height).data ?? [])];
		},
		file && [...file],
	);

test("an entity is found, and its references lead to an entity and to a resource", async ({ page }) => {
	await openSample(page, "contents");
	await choose(page, "garden_party.entity TEMP");
	await rows(page).filter({ hasText: "wins" }).click();
	await expect(viewer(page)).toContainText("The copy in chunk3patch150.rpkg");
	await page.getByLabel("Search inside").fill("wine");
	await expect(field(page, "m_bLocked")).toContainText("false");
	await expectAccessible(page);
	await field(page, "m_rGuard").getByRole("button").click();
	await expect(field(page, "m_fSightMetres")).toContainText("9");
	await page.getByLabel("Search inside").fill("fountain");
	await field(page, "m_pMeshResource").getByRole("button").click();
	await expect(page.locator("#detail .path").first()).toContainText("fountain.prim");
	await page.goBack();
	await expect(page.getByLabel("Search inside")).toHaveValue("fountain");
	await expect(field(page, "m_vPosition")).toContainText("12.5");
});

test("a mod's changes are listed, and two pictures lie under one slider", async ({ page }) => {
	await openSample(page, "contents");
	await choose(page, "garden_party.entity TEMP");
	await page.locator("#detail .compare").first().click();
	const sides = page.locator("#side-by-side");
	await expect(sides.locator("li", { hasText: "Door_03: m_bLocked" })).toHaveText(/true\s*false/);
	await expectAccessible(page);
	await page.keyboard.press("Escape");

	await showContents(page, "chunk3patch150.rpkg");
	const changed = page.locator("#mod-contents .changed-resource");
	await expect(changed.filter({ hasText: "items.repo" }).locator(".change")).toHaveText([/Noise\s*2\s*0/]);
	await expectAccessible(page);
	await changed.filter({ hasText: "marble.texture" }).getByText("Side by side").click();
	const painted = sides.locator("canvas[data-painted]");
	await expect(painted).toHaveCount(2);
	expect(await pixelsOf(painted.first())).not.toEqual(await pixelsOf(painted.last()));
});

test("the gallery has thumbnails, and one is chosen by keyboard", async ({ page }) => {
	await openSample(page, "contents");
	await page.locator("#show-gallery").click();
	const tiles = page.locator("#gallery button");
	await expect(tiles.first().locator("canvas")).toHaveAttribute("data-painted");
	await tiles.first().click();
	await page.keyboard.press("ArrowRight");
	await expect(tiles.nth(1)).toHaveAttribute("aria-current", "true");
	await expect(viewer(page).locator("canvas")).toHaveAttribute("data-painted");
	await expectAccessible(page);
});

test("a model is saved as valid glTF, and without WebGL has its counts", async ({ page }) => {
	await page.addInitScript(() => {
		const original = HTMLCanvasElement.prototype.getContext;
		Reflect.set(HTMLCanvasElement.prototype, "getContext", function (this: HTMLCanvasElement, kind: string) {
			return kind.startsWith("webgl") ? null : original.call(this, kind);
		});
	});
	await openSample(page, "contents");
	await choose(page, "urn.prim");
	await expect(viewer(page)).toContainText("no WebGL to draw it. Its levels of detail: 576 triangles; 192 triangles.");
	const { issues, info } = await validator.validateBytes(new Uint8Array((await saved(page, "Save as glTF")).buffer));
	expect([issues.numErrors, issues.numWarnings, info.totalTriangleCount]).toEqual([0, 0, 576]);
	expect(info.resources.filter(({ image }) => image)).toHaveLength(2);
});

test("a model leads to its texture, and shows the one that the project puts in its place @manual", async ({ page }) => {
	/** The share of the model's pixels that are red. */
	const redShare = () =>
		viewer(page)
			.locator(".model canvas")
			.evaluate((canvas: HTMLCanvasElement) => {
				const context = new OffscreenCanvas(64, 64).getContext("2d");
				context?.drawImage(canvas, 0, 0, 64, 64);
				const pixels = [...new Uint32Array(context?.getImageData(0, 0, 64, 64).data.buffer ?? new ArrayBuffer(0))];
				const solid = pixels.filter((pixel) => pixel >>> 24 === 255);
				return solid.filter((pixel) => (pixel & 255) > 2 * ((pixel >> 8) & 255)).length / solid.length;
			});
	await openSample(page, "contents");
	await choose(page, "urn.prim");
	await expect(viewer(page).locator(".staged")).toHaveAttribute("aria-busy", "false");
	expect(await redShare()).toBeLessThan(0.1);
	await illustrate(page, "viewer");
	await expectAccessible(page);
	await viewer(page).getByRole("button", { name: "glaze.mi" }).click();
	await expect(field(page, "mapTexture2D_01").locator("canvas")).toHaveAttribute("data-painted");
	await field(page, "mapTexture2D_01").getByRole("button").click();
	await chooseFiles(page, page.getByRole("button", { name: "Replace the picture" }), madeUp("pictures/red.png"));
	await expect(page.locator("#picture-change [data-finished]")).toBeVisible();
	await page.keyboard.press("Escape");
	await choose(page, "urn.prim");
	await expect.poll(redShare).toBeGreaterThan(0.9);
	await page.getByLabel("Textures").uncheck();
	expect(await redShare()).toBe(0);
	await page.getByLabel("Textures").check();
	await viewer(page).getByRole("button", { name: "glaze.mi" }).click();
	await field(page, "mapTexture2D_01").getByRole("button").click();
	await viewer(page).getByRole("button", { name: "Revert" }).click();
	await choose(page, "urn.prim");
	await expect(viewer(page).locator(".staged")).toHaveAttribute("aria-busy", "false");
	expect(await redShare()).toBeLessThan(0.1);
});

test("real meshes convert to valid glTF with their textures", async () => {
	const real = process.env.PACKICE_REAL_FILES;
	test.skip(!real, "It needs the real files.");
	for (const [name, textures] of Object.entries({ plan: 2, smg: 4, whole: 2 })) {
		const [pack, out] = [test.info().outputPath(name, "chunk0.rpkg"), test.info().outputPath(name, "out")];
		packice("pack", `${real}/media/meshes/${name}`, "-o", pack);
		packice("extract", pack, "--convert", "-o", out);
		const [file] = readdirSync(`${out}/chunk0/PRIM`);
		const { issues, info } = await validator.validateBytes(new Uint8Array(readFileSync(`${out}/chunk0/PRIM/${file}`)));
		expect([issues.numErrors, issues.numWarnings]).toEqual([0, 0]);
		expect(info.resources.filter(({ image }) => image)).toHaveLength(textures);
	}
});

test("a model turns", async ({ page }) => {
	await openSample(page, "contents");
	await choose(page, "fountain.prim");
	const canvas = viewer(page).locator("canvas");
	await expect(canvas).toHaveAttribute("data-painted");
	await canvas.focus();
	const before = await canvas.screenshot();
	await page.keyboard.press("ArrowUp");
	await expect.poll(async () => (await canvas.screenshot()).equals(before)).toBe(false);
});

test("a dropped list of names is remembered, and can be forgotten", async ({ page }) => {
	await openSample(page, "contents");
	await give(page, "names.txt", "m_bOne\r\nm_bTwo\r\nm_bThree\r\nm_fFour\r\n");
	await expect(page.locator(".notice")).toContainText("which this browser remembers");
	await reload(page);
	await openSample(page, "contents");
	await expect(page.locator("#forget-labels")).toHaveAttribute("title", /from names.txt$/);
	await page.locator("#forget-labels").dispatchEvent("click");
	await expect(page.locator("#forget-labels")).toBeHidden();
});

test("a loose resource that cannot be read is shown as bytes, with the reason", async ({ page }) => {
	await page.goto("./");
	await give(page, "00962CB9FEA57C86.PRIM", "This\0is no mesh at all.");
	await expect(page.locator("#detail")).toContainText("It is shown as bytes: ");
	await expect(page.locator("#detail pre")).toContainText("54 68 69 73");
});

test("Back closes one dialog at a time, and returns to the one that a link left", async ({ page }) => {
	await openSample(page, "contents");
	const list = page.locator("#mod-contents");
	await showContents(page, "chunk3patch150.rpkg");
	await list.getByText("Side by side").first().click();
	await expect(page.locator("#side-by-side")).toBeVisible();
	await page.goBack();
	await expect(page.locator("#side-by-side")).toBeHidden();
	await list.locator("button[data-slot=name]").first().click();
	await expect(viewer(page)).toBeVisible();
	await page.goBack();
	await expect(list).toBeVisible();
	await page.goBack();
	await expect(list).toBeHidden();
	await expect(page.locator("#panel-mods")).toBeVisible();
});

test("a texture fills the window by keyboard in one entry of the history, and shows its pixels", async ({ page }) => {
	await openSample(page, "contents");
	await choose(page, "marble.texture TEXT");
	await expect(viewer(page).locator("canvas")).toHaveAttribute("data-painted");
	const before = await page.evaluate(() => history.length);
	await page.locator("#enlarge").focus();
	for (let turn = 0; turn < 3; turn++) {
		await page.keyboard.press("Enter");
		await expect(page.locator("#enlarged")).toBeVisible();
		await page.keyboard.press("Escape");
		await expect(page.locator("#enlarge")).toBeFocused();
	}
	expect(await page.evaluate(() => history.length)).toBe(before + 1);

	// A texture shows the pixels of its PNG, by channel and by mip.
	const canvas = viewer(page).locator("canvas");
	await expect(canvas).toHaveAttribute("data-painted", "128x128");
	const pixels = await pixelsOf(canvas);
	expect(new Set(pixels).size).toBeGreaterThan(20);
	expect(await pixelsOf(canvas, (await saved(page, "Save as PNG")).buffer)).toEqual(pixels);
	await page.getByLabel("Channels").selectOption("g");
	await expect.poll(async () => (await pixelsOf(canvas)).slice(0, 4)).toEqual([pixels[1], pixels[1], pixels[1], 255]);
	await page.locator("#enlarge").click();
	await page.getByLabel("Mip").selectOption("32 × 32");
	await expect(canvas).toHaveAttribute("data-painted", "32x32");
	await expectAccessible(page);
	await page.keyboard.press("Escape");
	await expect(page.locator("#detail #viewer canvas")).toHaveAttribute("data-painted", "32x32");
});

test("a drop on the open viewer is shown, or its refusal is", async ({ page }) => {
	await page.goto("./");
	for (const text of ['{"version": 1}', '{"version": 2}']) {
		await give(page, "00962CB9FEA57C86.JSON", text);
		await expect(page.locator("#detail pre")).toHaveText(text);
		await page.locator("#enlarge").click();
		await expect(page.locator("#enlarged pre")).toHaveText(text);
	}
	await give(page, "menu.LOCR", "\0\0\0");
	await expect(page.locator("#enlarged")).toBeHidden();
	await expect(page.locator(".notice").last()).toContainText("name it by its RRID and type");
});
