import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { choose, expect, madeUp, openFolder, rows, saveWith, test } from "./site.ts";

/** Lists the length and place, in seconds, of each sound that the page starts. */
async function listen(page: Page) {
	const heard: string[] = [];
	await page.exposeFunction("hear", (sound: string) => heard.push(sound));
	await page.addInitScript(() => {
		const { start } = AudioBufferSourceNode.prototype;
		AudioBufferSourceNode.prototype.start = function (when, from = 0) {
			Reflect.get(window, "hear")(`${this.buffer?.duration.toFixed(2)} from ${from.toFixed(1)}`);
			start.call(this, when, from);
		};
	});
	return heard;
}

test("Vorbis and PCM are decoded, played by the arrow keys, compared and saved", async ({ page, context }) => {
	const heard = await listen(page);
	const viewer = page.locator("#viewer");
	const table = /codebooks-\w+\.bin/;
	await context.route(table, (route) => route.abort());
	await openFolder(page, madeUp("sounds"));
	await choose(page, "WWEV");
	await expect(viewer).toContainText("the Vorbis codebooks could not be loaded");
	await context.unroute(table);

	// The doorbell is 48,000 samples at 32 kHz.
	await page.keyboard.press("ArrowDown");
	await expect.poll(() => heard).toEqual(["1.50 from 0.0"]);
	await expect(viewer.getByRole("button", { name: "Play", exact: true })).toBeVisible();
	await expect(viewer).toContainText("0:00.00 / 0:01.50");
	await expectAccessible(page);
	const saved = async (form: string) => readFileSync(await saveWith(page, viewer.getByLabel(`Save as ${form}`)));
	const wave = await saved(".wav");
	expect([wave.readUInt32LE(24), wave.readUInt32LE(40), wave.length]).toEqual([32_000, 96_000, 96_044]);
	expect(Math.max(...new Int16Array(new Uint8Array(wave).buffer, 44, 8000))).toBeGreaterThan(8000);
	expect((await saved(".ogg")).toString("latin1", 0, 4)).toBe("OggS");
	expect((await saved(".wem")).length).toBe(3171);

	await viewer.getByLabel("Place in the sound").click();
	await page.keyboard.press("Space");
	await expect.poll(() => heard[1]).toMatch(/^1.50 from 0.[78]$/);
	await page.keyboard.press("ArrowDown");
	const seconds = (await viewer.locator("option:checked").textContent())?.match(/([\d.]+) s, PCM/)?.[1];
	await expect.poll(() => heard[2]).toBe(`${seconds} from 0.0`);

	await rows(page).first().click();
	await page.getByRole("button", { name: "What changed from" }).click();
	await page.getByRole("button", { name: "Play one after the other" }).click();
	await expect.poll(() => heard.length).toBe(5);
	expect(heard[3]).not.toBe(heard[4]);
	expect(heard.slice(3)).toContain(heard[2]);
});

test("a subtitle plays its recording while it is translated", async ({ page }) => {
	const heard = await listen(page);
	await openFolder(page, madeUp("sounds"));
	await page.locator("#tab-text").click();
	await page.locator("#text-grid [role=row]", { hasText: "Halt" }).dblclick();
	await expect(page.getByRole("button", { name: "Play the recording" })).toBeVisible();
	await page.keyboard.press("Alt+p");
	await expect.poll(() => heard).toEqual([expect.stringMatching(/^0\.[5-9]\d from 0.0$/)]);
	await expect(page.locator("#text-translation")).toHaveValue("");
});
