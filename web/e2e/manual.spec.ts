import { chain, expect, test } from "./site.ts";

test("examples read correctly before any script runs", async ({ browser, baseURL }) => {
	const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
	await page.goto(`${baseURL}docs/playground/`);
	await expect(page.locator(".example .verdict").first()).toHaveText("villa (chunk1) loads it from chunk1.rpkg.");
	expect(await chain(page, ".example[data-system=c4]")).toEqual([
		"MyPatch1.pak wins",
		"Demo.pak overridden",
		"Demo overridden",
	]);
});

test("a hash example follows its text", async ({ page }) => {
	await page.goto("docs/rrids/");
	const example = page.locator(".example").first();
	await example.getByLabel("Hash for").selectOption("");
	await example.locator("textarea").fill("hello world");
	await expect(example.locator(".copy")).toHaveText(["00B63BBBE01EEED0"]);
	await expect(example.getByRole("link")).toHaveAttribute("href", /hash\/#v=1&text=hello\+world&end$/);
});

test("search understands questions, quotes and either spelling, and Back returns to it", async ({ page }) => {
	await page.goto("docs/");
	const first = page.locator("#docs-results a").first();
	for (const [query, found] of Object.entries({
		localization: /^Translate a game/,
		'"load order"': /^Load order/,
		"how do I translate a game?": /^Translate a game/,
	})) {
		await page.locator("#docs-search").fill(query);
		await expect(first).toHaveText(found);
	}
	await first.click();
	await expect(page).toHaveURL(/translating/);
	await page.goBack();
	await expect(page.locator("#docs-search")).toHaveValue("how do I translate a game?");
	await expect(first).toHaveText(/^Translate a game/);

	await page.locator("#docs-search").fill("share links base64url");
	await page.locator("#docs-results a").first().click();
	await expect(page.locator("h2:target")).toHaveText("Share links");
});

test("an edited example opens as edited before the module arrives, and is still there on Back", async ({
	page,
	context,
}) => {
	let arrive = () => {};
	const arrived = new Promise<void>((resolve) => {
		arrive = resolve;
	});
	await context.route(/explorer-\w+\.wasm/, (request) => arrived.then(() => request.continue()).catch(() => {}));
	await page.goto("docs/playground/");
	const example = page.locator(".example").first();
	const definition = example.getByLabel("packagedefinition.txt");
	const printed = await definition.inputValue();
	const edited = `${printed.replace("patchlevel=2", "patchlevel=10")}\n// 100% é & more+`;
	await definition.fill(edited);
	await example.getByRole("link", { name: "Open in the playground" }).click();
	await expect(page).toHaveURL(/\/playground\/#v=1/);
	arrive();
	await expect(page.locator("#playground .verdict")).toContainText("chunk1patch10.rpkg");
	await expect(page.locator("#definition .cm-content")).toContainText("// 100% é & more+");

	await page.goBack();
	await expect(definition).toHaveValue(edited);
	await expect(example.locator(".verdict")).toContainText("chunk1patch10.rpkg");
	await expect(page.locator(".example [data-slot=edited]:visible")).toHaveCount(1);
	await example.getByRole("button", { name: "Reset" }).click();
	await page.reload();
	await expect(definition).toHaveValue(printed);
});
