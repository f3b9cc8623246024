import type { Browser, Page } from "@playwright/test";
import { testUnderBasePath } from "./plain-host.ts";
import { chain, choose, expect, openSample, rows, test, verdict } from "./site.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** Opens the link on the clipboard in a profile that has never seen the site. */
async function openCopiedLink(page: Page, browser: Browser) {
	await expect(page.locator("#toast")).toHaveText("Copied the link");
	const link = await page.evaluate(() => navigator.clipboard.readText());
	const stranger = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
	await stranger.goto(link);
	return stranger;
}

async function editAndShareAnExample(page: Page, browser: Browser, root: string) {
	await page.goto(`${root}docs/playground/`);
	const example = page.locator(".example").first();
	const definition = example.getByLabel("packagedefinition.txt");
	await definition.fill((await definition.inputValue()).replace("patchlevel=2", "patchlevel=10"));
	await expect(example.locator(".verdict")).toHaveText("villa (chunk1) loads it from chunk1patch10.rpkg.");
	await example.getByRole("button", { name: "Copy link" }).click();
	const stranger = await openCopiedLink(page, browser);
	expect(stranger.url()).toContain(`${root}playground/#v=1&`);
	await expect
		.poll(() => chain(stranger, "#playground"))
		.toEqual(["chunk1patch10.rpkg wins", "chunk1.rpkg overridden"]);
	await example.getByRole("button", { name: "Reset" }).click();
	await expect(example.locator(".verdict")).toHaveText("villa (chunk1) loads it from chunk1.rpkg.");
}

test("an edited example gives the same result in a new profile", ({ page, browser, baseURL }) =>
	editAndShareAnExample(page, browser, baseURL ?? ""));

testUnderBasePath("so it does under a base path", ({ page, browser, baseURL }) =>
	editAndShareAnExample(page, browser, baseURL ?? ""),
);

test("the hasher shares its text and rule", async ({ page, browser }) => {
	await page.goto("hash/");
	await page.locator("#hash-input").fill("[modules:/zclischaracter.class].pc_entitytype");
	await page.getByLabel("Hash for").selectOption("first-light pc");
	await page.locator("#share").click();
	await expect((await openCopiedLink(page, browser)).locator(".rrid")).toHaveText("01359368C368CDEB");
});

test("a resource's story is shown before it is copied", async ({ page, browser }) => {
	await openSample(page, "broken");
	await choose(page, "guest_list.json");
	await page.locator("#share-story").click();
	await expect(page.locator("#story pre")).toContainText("chunk3patch10.rpkg");
	await expect(page.locator("#story pre")).not.toContainText("harbour");
	await page.locator("#story").getByRole("button", { name: "Copy link" }).click();
	const stranger = await openCopiedLink(page, browser);
	await expect
		.poll(() => chain(stranger, "#playground"))
		.toEqual(["chunk3patch10.rpkg not-loaded", "chunk3.rpkg wins"]);
});

test("a cut or newer link gets a message, and the page still works", async ({ page }) => {
	await page.goto("playground/#v=1&system=glacier&contents=chunk0.r");
	await expect(page.locator(".notice")).toContainText("This link is cut short");
	await expect(page.locator(".chain > li").first()).toBeVisible();
	await page.goto("hash/#v=99&text=a&end");
	await expect(page.locator(".notice")).toContainText("newer Packice");
});

test("the playground marks a mistake and leaves its line out", async ({ page }) => {
	await page.goto("playground/");
	await page.locator("#preset").selectOption({ label: "A patch that does not load" });
	await expect(page.locator(".verdict")).toContainText("chunk1.rpkg");
	const contents = page.locator("#contents .cm-content");
	await contents.press("Control+End");
	await page.keyboard.insertText("\nchunk1patch2.rpkg\nadds [assembly:/villa/guests.json");
	await expect(page.locator("#contents .cm-lintRange-error").first()).toContainText("adds");
	await expect(page.getByText("The lines with mistakes are left out of this result.")).toBeVisible();
	await expect(page.locator(".verdict")).toContainText("chunk1.rpkg");
	await page.keyboard.insertText("].json");
	await expect(page.locator(".verdict")).toContainText("chunk1patch2.rpkg");
	await expect(page.locator("#tree")).toContainText("chunk1patch2.rpkg");
});

test("a playground game opens in the explorer, by link and as real files", async ({ page }, info) => {
	await page.goto("playground/");
	await page.locator("#preset").selectOption({ label: "A folder, its pack and a patch" });
	await expect(page.locator(".verdict")).toContainText("MyPatch1.pak");
	const saving = page.waitForEvent("download");
	await page.locator("#download").click();
	await (await saving).saveAs(info.outputPath("game.zip"));
	await page.locator("#to-explorer").click();
	await expect(verdict(page)).toContainText("MyPatch1.pak");
	await page.locator("#close").click();
	await page.locator("#open-files").setInputFiles(info.outputPath("game.zip"));
	await expect(rows(page)).toHaveCount(3);
});

test("a finding and a conflict are shared as examples, and the report has both tabs", async ({ page, context }) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	const share = (place: string) => page.locator(place).getByRole("button", { name: "Share this example" }).first();
	await page.goto("./");
	await page.locator("[data-sample=framework]").click();
	await share("#losses").click();
	await expect(page.locator("#story pre")).toContainText(/mod Wren\.FoldingChair.*mod Plover\.ClassicArsenal/s);
	await page.keyboard.press("Escape");
	await page.locator("#copy-mods-report").click();
	await expect(page.locator("#toast")).toHaveText("Copied the report");
	expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/mod-stops-deploy.*Load order/s);

	await page.locator("#losses").getByRole("button", { name: "e453849011755df3" }).click();
	await expect(page.locator("#outline [aria-selected=true]")).toContainText("Door");

	await page.locator("#tab-check").click();
	await share("#panel-check").click();
	await expect(page.locator("#story pre")).toContainText("removes");
	await expect(page.locator("#story [data-slot=stand-in]")).toBeHidden();
	await page.goto((await page.locator("#story a").getAttribute("href")) ?? "");
	await expect(page.locator(".findings")).toContainText("The deploy stops at Bright Lantern");
});
