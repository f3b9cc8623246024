// What is typed in the playground survives, and is never replaced.
import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, test } from "./site.ts";

const contents = (page: Page) => page.locator("#contents .cm-content");
const ownGames = (page: Page) => page.locator("#own-games option:enabled");

/** Pastes a text over all that is in the box. */
async function retype(page: Page, text: string) {
	await contents(page).press("Control+a");
	await contents(page).evaluate((box, pasted) => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", pasted);
		box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	}, text);
}

async function typeGame(page: Page, text: string) {
	await page.goto("playground/");
	await expect(contents(page)).toContainText("rpkg");
	await retype(page, text);
}

test("both systems' games and the last keystrokes outlast a reload, and Undo stays in its game", async ({ page }) => {
	await typeGame(page, "chunk7.rpkg");
	await page.locator("#system").selectOption("c4");
	await expect(contents(page)).not.toContainText("rpkg");
	await retype(page, "Mine.pa");
	await page.keyboard.press("k");
	await page.reload();
	await expect(contents(page)).toHaveText("Mine.pak");
	await page.locator("#system").selectOption("glacier");
	await expect(contents(page)).toHaveText("chunk7.rpkg");

	await contents(page).press("Control+End");
	await page.keyboard.type("x");
	for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
	await expect(contents(page)).toHaveText("chunk7.rpkg");
	await page.locator("#system").selectOption("c4");
	await expect(contents(page)).toHaveText("Mine.pak");
});

test("a game too large for a link outlasts a reload and a visit to Docs", async ({ page }) => {
	const name = (n: number) => createHash("sha256").update(`${n}`).digest("hex");
	const lines = Array.from({ length: 2500 }, (_, n) => `// ${name(n)}`);
	await typeGame(page, `${lines.join("\n")}\nchunk7.rpkg`);
	await page.locator("#share").click();
	await expect(page.locator(".notice")).toContainText("too long for a link");
	await page.reload();
	await expect(page.locator("#tree")).toContainText("chunk7.rpkg");
	const site = page.locator("header.site");
	await site.getByRole("link", { name: "Docs" }).click();
	await page.goBack();
	await expect(page.locator("#tree")).toContainText("chunk7.rpkg");
	await site.getByRole("link", { name: "Docs" }).click();
	await site.getByRole("link", { name: "Playground" }).click();
	await expect(page.locator("#tree")).toContainText("chunk7.rpkg");
	await expect(contents(page)).toContainText(name(0));
});

test("an example, a link and another tab replace nothing, and a game is forgotten only when asked", async ({
	page,
	context,
}) => {
	await typeGame(page, "chunk7.rpkg");
	await page.locator("#preset").selectOption({ label: "A patch that does not load" });
	await expect(contents(page)).toContainText("guests.json");
	await expect(ownGames(page)).toHaveCount(1);
	await page.goBack();
	await expect(contents(page)).toHaveText("chunk7.rpkg");

	await page.goto("playground/#v=1&system=glacier&contents=chunk8.rpkg&end");
	await expect(contents(page)).toHaveText("chunk8.rpkg");
	await retype(page, "chunk9.rpkg");
	await page.locator("#own-games").selectOption({ index: 2 });
	await expect(contents(page)).toHaveText("chunk7.rpkg");
	await retype(page, "chunk6.rpkg");

	const other = await context.newPage();
	await other.goto("playground/");
	await expect(contents(other)).toHaveText("chunk6.rpkg");
	await retype(other, "chunk5.rpkg");
	await expect(ownGames(other)).toHaveCount(2);
	await retype(page, "chunk4.rpkg");
	await expect(ownGames(page)).toHaveCount(3);
	await other.reload();
	await expect(contents(other)).toHaveText("chunk5.rpkg");

	page.once("dialog", (dialog) => dialog.accept());
	await page.locator("#forget-game").click();
	await expect(contents(page)).toHaveText("chunk5.rpkg");
	await expect(ownGames(page)).toHaveCount(2);
});

test("the last edit outlasts a slow reload, during which the address catches up", async ({ page }) => {
	await typeGame(page, "chunk7.rpkg");
	await expect(page).toHaveURL(/chunk7/);
	await page.route("**/playground/", async (route) => {
		await expect.poll(() => page.url()).toContain("chunk6");
		await route.continue();
	});
	await retype(page, "chunk6.rpkg");
	await page.reload();
	await expect(contents(page)).toHaveText("chunk6.rpkg");
});

test("a game stays one game through reloads, and Back finds it as it was last edited", async ({ page }) => {
	await typeGame(page, "chunk7.rpkg");
	await page.locator("#preset").selectOption({ label: "A patch that does not load" });
	await expect(contents(page)).toContainText("guests.json");
	await page.locator("#own-games").selectOption({ index: 1 });
	await page.reload();
	await expect(contents(page)).toHaveText("chunk7.rpkg");
	await retype(page, "chunk6.rpkg");
	await page.goBack();
	await expect(contents(page)).toContainText("guests.json");
	await page.goBack();
	await expect(contents(page)).toHaveText("chunk6.rpkg");
	await expect(ownGames(page)).toHaveCount(1);
});

test("two tabs that edit one game before either hears of the other both keep their text", async ({ page, context }) => {
	await typeGame(page, "chunk7.rpkg");
	const other = await context.newPage();
	await other.goto("playground/");
	await expect(contents(other)).toHaveText("chunk7.rpkg");

	// A tab hears of another's writes only between tasks. This one waits inside its paste while the other is edited.
	await page.route("**/wait", async (route) => {
		await retype(other, "chunk5.rpkg");
		await route.fulfill();
	});
	await contents(page).evaluate((box) => {
		const wait = () => {
			const request = new XMLHttpRequest();
			request.open("GET", "wait", false);
			request.send();
		};
		box.addEventListener("paste", wait, { capture: true });
	});
	await retype(page, "chunk4.rpkg");

	await expect(contents(other)).toHaveText("chunk5.rpkg");
	for (const tab of [page, other]) await expect(ownGames(tab)).toHaveCount(2);
	for (const tab of [page, other]) await tab.reload();
	await expect(contents(page)).toHaveText("chunk4.rpkg");
	await expect(contents(other)).toHaveText("chunk5.rpkg");
});

test("a link that cannot be read stays in the address, beside the user's game", async ({ page }) => {
	await typeGame(page, "chunk7.rpkg");
	await page.goto("playground/#v=99&contents=a&end");
	await page.reload();
	await expect(page.locator(".notice")).toContainText("newer Packice");
	await expect(page.locator("#tree")).toContainText("chunk7.rpkg");
	await expect(page).toHaveURL(/#v=99/);
});

test("where the browser stores nothing, the page says so and a reload still keeps the game", async ({ page }) => {
	await page.addInitScript(() => {
		Storage.prototype.setItem = () => {
			throw new DOMException("full", "QuotaExceededError");
		};
	});
	await typeGame(page, "chunk7.rpkg");
	await expect(page.locator(".notice")).toContainText("kept only in this tab");
	page.once("dialog", (dialog) => dialog.accept());
	await page.reload();
	await expect(contents(page)).toHaveText("chunk7.rpkg");
});
