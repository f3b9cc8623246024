// The browser's Back and Forward, while a game is open.
import { choose, expect, madeUp, openSample, rows, test } from "./site.ts";

test("Back and Forward step through tabs and resources, and a run of arrow keys is one step", async ({ page }) => {
	const path = page.locator("#detail [data-slot=path]");
	await openSample(page, "contents");
	await choose(page, "crate.prim");
	await choose(page, "textures/");
	const [first] = await path.allTextContents();
	for (const _ of [1, 2]) await page.locator("#grid").press("ArrowDown");
	await expect(path).not.toHaveText(first ?? "");
	await page.locator("#tab-check").click();

	await page.goBack();
	await expect(page.locator("#panel-resources")).toBeVisible();
	await page.goBack();
	await expect(path).toHaveText(first ?? "");
	await page.goBack();
	await expect(path).toContainText("crate.prim");
	await expect(page.locator("#search")).toHaveValue("crate.prim");
	for (const _ of [1, 2, 3]) await page.goForward();
	await expect(page.locator("#panel-check")).toBeVisible();
});

test("Back never leaves the site while the user's own game is open", async ({ page }) => {
	await page.goto("docs/");
	await page.goto("./");
	await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
	await rows(page).first().click();
	await expect(page.locator("#detail")).toBeVisible();
	for (const _ of [1, 2, 3]) {
		await page.goBack();
		await page.waitForFunction(() => history.state?.tab);
	}
	await expect(rows(page).first()).toBeVisible();

	await page.locator("#close").click();
	await page.goBack();
	await page.goBack();
	await expect(page).toHaveURL(/docs/);
});
