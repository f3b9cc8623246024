import { dirname } from "node:path";
import { build, door, fileWith, inputs, menu } from "./making.ts";
import { choose, drop, expect, madeUp, reload, rows, test } from "./site.ts";

test("loose files are looked at, reopened and built, and make way for a game", async ({ page }) => {
	await page.goto("./");
	await drop(page, dirname(fileWith(`mine/${menu}.JSON`, "my menu")));
	await choose(page, menu);
	await expect(page.locator("#detail pre")).toHaveText("my menu");
	await drop(page, fileWith(`${door}.JSON`, "my door"));
	await expect(page.locator("#detail pre")).toHaveText("my door");

	await expect(async () => {
		await reload(page);
		await expect(page.locator("#reopen")).toContainText(door, { timeout: 2000 });
	}).toPass();
	await expect(page.locator("#continue-build")).toBeHidden();
	await page.locator("#reopen").click();
	await expect(rows(page)).toHaveCount(2);
	await page.getByRole("button", { name: "Build a mod from them" }).click();
	await expect(inputs(page)).toHaveText(["mine", `${door}.JSON`]);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "my menu", [door]: "my door" } });

	await drop(page, madeUp("hitman3"));
	await expect(page.locator(".titlebar h1")).toHaveText("hitman3");
	await page.locator(".notice", { hasText: "were closed" }).getByRole("button", { name: "Add to the build" }).click();
	await expect(page.locator(".notice", { hasText: "takes the place of" })).toBeVisible();
	await expect(inputs(page)).toHaveCount(2);
});
