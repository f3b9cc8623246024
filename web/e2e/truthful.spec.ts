// The page says only what is so, and shows it where it can be seen.
import { writeFileSync } from "node:fs";
import { choose, column, drop, expect, give, madeUp, openSample, rows, test } from "./site.ts";

test("a drop on Compare is the other side, and its differences can be saved", async ({ page }) => {
	await openSample(page, "modded");
	await page.locator("#tab-compare").click();
	await drop(page, madeUp("updated"));
	await expect(page.locator("#comparison")).toContainText("nightjar_sans");
	await expect(page.locator(".titlebar h1")).not.toContainText("updated");
	const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-differences=csv]").click()]);
	expect(download.suggestedFilename()).toBe("differences.csv");
});

test("a double click opens a sample once, and many refusals are one notice", async ({ page }, info) => {
	await page.goto("./");
	await page.locator("[data-sample=modded]").evaluate((button: HTMLElement) => [button.click(), button.click()]);
	const photos = Array.from({ length: 16 }, (_, i) => info.outputPath(`${i}.jpg`));
	for (const photo of photos) writeFileSync(photo, "\0\0");
	await drop(page, ...photos);
	await expect(page.locator(".notice")).toContainText("15 more");
	await expect(page.locator(".titlebar h1")).toHaveText(/^Sample: [^+]*$/);
});

test("a file of paths gets a typed path's warnings, and its IDs are looked up", async ({ page }) => {
	await page.goto("hash/");
	await give(page, "list.txt", "00A2D1CF915BA8CE.GFXI,[assembly:/ui/menu/title.png].pc_gfx\n");
	await expect(page.locator("#names")).toHaveAttribute("data-remembered");
	await page.reload();
	await give(page, "mixed.txt", "00A2D1CF915BA8CE.GFXI\n[a:/b.prim].prim\n[a:/c.prim].prim\n[a:/open.prim\n");
	await expect(page.locator("#bulk")).toContainText(/Line 4 .* not a Resource ID.*Line 2 has no platform tag.*1 more/s);
	await expect(page.locator("#bulk pre")).toContainText("title.png");
	await page.locator("#share").click();
	await expect(page.locator(".notice")).toContainText("nothing to share");
});

test("the playground saves neither nothing nor less than was written", async ({ page }) => {
	for (const [contents, cause] of [
		["", "othing is described"],
		["chunk0.rpkg%0Awhat", "ine 2 has a mistake"],
	] as const) {
		await page.goto(`playground/#v=1&system=glacier&contents=${contents}&end`);
		await expect(page.locator(".verdict")).toContainText("described yet");
		await expect(page.locator("#contents .cm-content")).toContainText(contents.slice(0, 5));
		await page.locator("#download").click();
		await expect(page.locator(".notice")).toContainText(cause);
	}
});

test("the manual's search finds examples, lists all, and recovers from a failed fetch", async ({ page, context }) => {
	await context.route("**/search.json", (route) => route.abort(), { times: 1 });
	await page.goto("docs/");
	await page.locator("#docs-search").fill("m");
	await expect(page.locator(".notice")).toContainText("could not be fetched");
	await page.locator("#docs-search").fill("material that is nowhere");
	await expect(page.locator("#docs-results")).toContainText("reference-missing");
	await page.locator("#docs-search").fill("patch");
	await expect(page.locator("#docs-results [data-slot=count]")).toHaveText(/^\d\d+ found/);
	await expect(page.locator("#docs-results [data-slot=count]")).toHaveText(
		`${await page.locator("#docs-results li").count()} found`,
	);
});

test("a missing asset is not cached for good", async ({ request }) => {
	expect((await request.get("assets/gone.js")).headers()["cache-control"] ?? "").not.toContain("immutable");
});

for (const [width, height] of [
	[1366, 650],
	[1024, 650],
	[360, 640],
] as const) {
	test(`at ${width} px a row shows its size and source, and its details start in view`, async ({ page }) => {
		await page.setViewportSize({ width, height });
		await openSample(page, "modded");
		for (const name of ["size", "source", "state"]) await expect(column(page, name).first()).toBeVisible();
		await choose(page, "harbour entitytemplate");
		await page.locator("[data-slot=uses] li button").last().click();
		await expect(page.locator("#detail .path").first()).not.toContainText("entitytemplate");
		await expect(page.locator("#detail .name")).toBeInViewport();
		await expect(rows(page).first()).toBeAttached();
	});
}
