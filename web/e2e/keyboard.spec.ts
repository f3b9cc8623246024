// The main jobs with no mouse.
import type { Locator, Page } from "@playwright/test";
import { column, expect, openSample, test, verdict } from "./site.ts";

/** Presses Tab until the target has the focus, and fails if that takes more presses than a person would bear. */
async function reach(page: Page, target: Locator, key = "Tab") {
	await expect(target).toBeVisible();
	for (let presses = 0; presses < 10 && !(await target.evaluate((it) => it === document.activeElement)); presses++) {
		await page.keyboard.press(key);
	}
	await expect(target).toBeFocused();
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("a patch above its level is explained and fixed", async ({ page }) => {
	await openSample(page, "broken");
	await expect(page.locator("#tree button").first()).toBeVisible();
	await reach(page, button(page, "See why, and how to fix it"), "Shift+Tab");
	await page.keyboard.press("Enter");
	await expect(page.getByRole("tab", { name: "Check" })).toBeFocused();
	await reach(page, button(page, "Raise the patch levels"));
	await page.keyboard.press("Enter");
	await expect(button(page, "Save")).toBeFocused();
	const download = page.waitForEvent("download");
	await page.keyboard.press("Enter");
	expect((await download).suggestedFilename()).toBe("packagedefinition.txt");
});

test("the load order is one stop, and the arrows move in it", async ({ page }) => {
	await openSample(page, "modded");
	await reach(page, page.locator("#tree button").first(), "Shift+Tab");
	for (const key of ["End", "Home", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) {
		await page.keyboard.press(key);
	}
	await expect(column(page, "source")).toHaveText(Array(3).fill("chunk0patch1.rpkg"));
	await page.keyboard.press("Tab");
	await page.keyboard.press("Enter");
	await expect(page.locator("#tree")).toBeHidden();
	await page.keyboard.press("ArrowRight");
	await expect(page.locator("#tree")).toBeVisible();
	await page.keyboard.press("Tab");
	await expect(page.locator("#search")).toBeFocused();
});

test("Enter leads from the search to a row, its details and the build", async ({ page }) => {
	await openSample(page, "modded");
	await page.keyboard.type("menu.textlist");
	await expect(column(page, "type")).toHaveText(["LOCR", "LOCR"]);
	await page.keyboard.press("Enter");
	await expect(verdict(page)).toContainText("chunk0patch1.rpkg");
	await page.keyboard.press("Enter");
	await reach(page, page.locator("#pick-chosen"));
	await page.keyboard.press("Enter");
	await expect(page.locator("#panel-build .verdict")).toContainText("1 of 1 resource would win in chunk0.");
});

test("choosing a level says where a new resource for it goes", async ({ page }) => {
	await openSample(page, "modded");
	await expect(page.locator("#from option", { hasText: "midnight_ball" })).toBeAttached();
	await reach(page, page.locator("#from"), "Shift+Tab");
	await page.keyboard.press("End");
	await expect(page.locator("#level-home")).toHaveText(
		"It loads from masquerade (chunk5), so a new resource for it goes in a patch of chunk5. It also sees villa (chunk3), then base (chunk1), then super (chunk0).",
	);
});
