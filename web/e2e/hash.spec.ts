import { expect, test } from "./site.ts";

const player = "[assembly:/images/sprites/player.jpg].pc_jpeg";

test.beforeEach(({ page }) => page.goto("hash/"));

test("the RRID follows the typing, with its steps", async ({ page }) => {
	await page.locator("#hash-input").pressSequentially(`"${player.toUpperCase()}"`);
	await expect(page.locator(".rrid")).toHaveText("0056778EFC29F027");
	await expect(page.locator("#working .hashed")).toHaveText(player);
	await expect(page.locator(".digest [data-role=kept]")).toHaveText(["56", "77", "8E", "FC", "29", "F0", "27"]);
	await expect(page.locator("#others li", { hasText: "this one" })).toContainText("Hitman, PC");
});

test("a game's rule is applied, and nesting is drawn", async ({ page }) => {
	await page.locator("#hash-input").fill("[modules:/zclischaracter.class].pc_entitytype");
	await page.getByLabel("Hash for").selectOption("first-light pc");
	await expect(page.locator(".rrid")).toHaveText("01359368C368CDEB");
	await page.locator("#hash-input").fill("[[assembly:/a.jpg](small).png].pc_gif");
	await expect(page.locator(".nest .nest [data-label=parameter]")).toHaveText("small");
});

test("a malformed path is hashed, and its mistake marked", async ({ page }) => {
	await page.locator("#hash-input").fill("hello world");
	await expect(page.locator(".rrid")).toHaveText("00B63BBBE01EEED0");
	await expect(page.locator("#working mark")).toHaveText("h");
	await expect(page.locator("#working .warning")).toContainText("Not a Resource ID");
});

test("many paths are listed and copied", async ({ page, context }) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.locator("#hash-input").fill(`${player}\n\nhello world`);
	await expect(page.locator("#hash-lines .copy")).toHaveText(["0056778EFC29F027", "00B63BBBE01EEED0"]);
	await page.locator("#copy-all").click();
	await expect(page.locator("#toast")).toHaveText("Copied the IDs");
	expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`0056778EFC29F027,${player}`);
});
