// An example in a frame on another site.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "./site.ts";

test("the embed code shows a live example on another origin, and no other page can be framed", async ({
	page,
	context,
	baseURL,
}) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.goto("playground/");
	await expect(page.locator(".outcome .chain li").first()).toBeVisible();
	const verdict = await page.locator(".outcome .verdict").innerText();
	await page.getByRole("button", { name: "Copy embed code" }).click();
	await expect(page.locator("#toast")).toHaveText("Copied the embed code");
	let html = await page.evaluate(() => navigator.clipboard.readText());

	const wiki = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
	await once(wiki.listen(0, "127.0.0.1"), "listening");
	const address = `http://127.0.0.1:${(wiki.address() as AddressInfo).port}/`;
	try {
		await page.addInitScript(() => {
			for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
				Object.defineProperty(window, name, { get: () => reportError(new Error(`${name} was used`)) });
			}
		});
		await page.goto(address);
		const frame = page.frameLocator("iframe");
		await expect(frame.locator(".verdict")).toHaveText(verdict);
		await expect(frame.locator("header, input[type=file]")).toHaveCount(0);
		await frame.getByLabel("The game's files").fill("chunk0.rpkg\n  adds [assembly:/only.json].json");
		await expect(frame.locator(".verdict")).toContainText("chunk0.rpkg");
		await frame.getByRole("button", { name: "Reset" }).click();
		await expect(frame.locator(".verdict")).toHaveText(verdict);

		html = `<iframe src="${baseURL}playground/"></iframe>`;
		// The other tabs' test for breaches of the policy would fail on this one, which is meant.
		const other = await context.browser()?.newPage();
		await other?.goto(address);
		expect(other?.frames()[1]?.url()).toMatch(/^chrome-error:/);
		await other?.close();
	} finally {
		wiki.closeAllConnections();
		wiki.close();
	}
});
