import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { column, expect, madeUp, openFolder, test } from "./site.ts";

const id = (path: string) => `00${createHash("md5").update(path).digest("hex").slice(2, 16).toUpperCase()}`;
const textFile = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function savedText(page: Page, button: string) {
	const saving = page.waitForEvent("download");
	await page.getByRole("button", { name: button }).click();
	return readFileSync(await (await saving).path(), "utf8");
}

test("a template finds a planted path, which names it in the explorer", async ({ page }) => {
	await openFolder(page, madeUp("modded"));
	await page.getByRole("tab", { name: "Find paths" }).click();
	await page.locator("#find-mode").selectOption("template");
	await page.locator("#find-template").fill("[assembly:/ui/{menu,hud}/{word}.png].pc_gfx");
	await page.locator("#find-words").fill("crate\nTitle\nbarrel");
	await expect(page.locator("[data-slot=estimate]")).toHaveText("Candidates: 6. Time: under a second.");
	await page.locator("#find-start").click();
	await expect(page.locator("[data-slot=rate]")).toContainText("Finished: 6 tried");
	expect(await savedText(page, "Save the finds")).toBe("00A2D1CF915BA8CE.GFXI,[assembly:/ui/menu/title.png].pc_gfx\n");
	await expectAccessible(page);
	await page.getByRole("tab", { name: "Resources" }).click();
	await page.locator("#search").fill("title.png");
	await expect(column(page, "id")).toHaveText(Array(4).fill("00A2D1CF915BA8CE"));
});

test("the automatic search learns a planted path from a list, and stopping keeps it", async ({ page }) => {
	const path = (name: string, n: number) => `[assembly:/props/${name}_0${n}.prim].pc_prim`;
	const known = ["crate", "barrel", "lamp"].flatMap((name) => [1, 2, 3, 4].map((n) => path(name, n)));
	const planted = path("door", 3);
	const lines = [...known, path("door", 1)].map((text) => `${id(text)}.PRIM,${text}`);
	await page.goto("./");
	await page
		.locator("#open-files")
		.setInputFiles(textFile("hash_list.txt", [...lines, `${id(planted)}.PRIM,`, "00000000000000AA.PRIM,"].join("\n")));
	await expect(page.locator(".notice")).toContainText("hash list is loaded");
	await page.locator("[data-start=find]").click();
	await page.locator("#find-start").click();
	await expect(page.locator("[data-slot=latest]")).toHaveText(`${id(planted)}.PRIM,${planted}`);

	await expect(page.locator("#find-start")).toHaveText("Start");
	await page.locator("#find-mode").selectOption("template");
	await page.locator("#find-template").fill("[a:/{000000..999999}_{00000..99999}.prim].pc_prim");
	await page.locator("#find-start").click();
	await expect(page.locator("[data-slot=rate]")).toContainText("Searching");
	await page.getByRole("button", { name: "Stop" }).click();
	await expect(page.locator("[data-slot=rate]")).toContainText("Stopped");
	expect(await savedText(page, "Save the finds")).toContain(planted);
});

test("a pasted ID's find has a type, and an ID that is known already is said to be", async ({ page }) => {
	const path = "[assembly:/props/crate.prim].pc_prim";
	await page.goto("./");
	await page.locator("[data-start=find]").click();
	await page.locator("#find-targets").selectOption("pasted");
	await page.locator("#find-pasted").fill(BigInt(`0x${id(path)}`).toString());
	await page.locator("#find-mode").selectOption("template");
	await page.locator("#find-template").fill("[assembly:/props/{lamp,crate}.prim].pc_prim");
	await page.locator("#find-start").click();
	await expect(page.locator("[data-slot=rate]")).toContainText("Finished");
	expect(await savedText(page, "Save the finds")).toBe(`${id(path)}.PRIM,${path}\n`);
	await page.locator("#find-start").click();
	await expect(page.locator("[data-slot=known]")).toHaveText(`${id(path)} is already known: ${path}`);
	await expect(page.locator("#panel-find [data-slot=results]")).toBeHidden();

	const buffer = Buffer.from("crate\ncafé\n", "latin1");
	await page.locator("#find-words-file").setInputFiles({ name: "words.txt", mimeType: "text/plain", buffer });
	await expect(page.locator("[data-slot=estimate]")).toContainText(/line 2 is not UTF-8.*save it as UTF-8/);
});

for (const simd of [true, false]) {
	test(`a file of paths is hashed ${simd ? "by the SIMD kernel" : "in a browser without SIMD"}`, async ({
		page,
		context,
	}) => {
		// Such a browser refuses the module as it would refuse this.
		if (!simd) await context.route("**/simd-*.wasm", (route) => route.fulfill({ body: "no" }));
		const paths = Array.from({ length: 30_000 }, (_, n) => `[assembly:/${"x".repeat(n % 200)}/${n}.prim].pc_prim`);
		await page.goto("hash/");
		await page.locator("#open-files").setInputFiles(textFile("paths.txt", paths.join("\r\n")));
		await expect(page.locator("#bulk .verdict")).toHaveText("30,000 lines from paths.txt");
		expect(await savedText(page, "Save as a hash list")).toBe(
			paths.map((path) => `${id(path)}.PRIM,${path}\n`).join(""),
		);
		expect(await page.workers()[0]?.evaluate(() => Reflect.get(globalThis, "packice").simd)).toBe(simd);
	});
}
