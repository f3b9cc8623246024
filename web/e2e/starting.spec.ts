// The explorer's module comes in two parts, and a first visit starts with only the first.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { choose, column, expect, madeUp, openFolder, openSample, test, verdict } from "./site.ts";

const rest = /explorer-rest-\w+\.wasm/;

/** The name of a function in the module as Go linked it. The site's own copy has only numbers. */
function nameOf(number: number): string {
	const linked = new WebAssembly.Module(readFileSync(`${import.meta.dirname}/../../.tools/wasm/explorer.wasm`));
	const names = Buffer.from(WebAssembly.Module.customSections(linked, "name")[0] ?? new ArrayBuffer(0));
	let at = 1;
	const next = (): number =>
		names.readUInt8(at++) < 128 ? names.readUInt8(at - 1) : names.readUInt8(at - 1) - 128 + 128 * next();
	next();
	for (let left = next(); left > 0; left--) {
		const [index, length] = [next(), next()];
		if (index === number) return names.toString("utf8", at, at + length);
		at += length;
	}
	return `function ${number}`;
}

/** Holds back the rest for good, and rejects with the name of the first function that asks for it. */
async function withoutTheRest(page: Page, use: () => Promise<void>) {
	await page.context().route(rest, () => {});
	await page.context().route(/worker-\w+\.js/, async (route) => {
		const spy = "XMLHttpRequest.prototype.send = () => console.log(new Error().stack);";
		const response = await route.fetch();
		await route.fulfill({ response, body: spy + (await response.text()) });
	});
	const needed = new Promise((_, reject) =>
		page.on("console", (message) => {
			const number = /wasm-function\[(\d+)\]/.exec(message.text())?.[1];
			if (number) reject(new Error(`build/firstpart.go leaves out ${nameOf(Number(number))}`));
		}),
	);
	await Promise.race([needed, use()]);
}

test("games open, and can be searched, before the rest of the module has come", ({ page }) =>
	withoutTheRest(page, async () => {
		await openSample(page, "modded");
		await openSample(page, "c4");
		await openFolder(page, madeUp("modded"));
		await page.locator("#search").fill("chunk0patch100");
		await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	}));

test("what needs the rest waits for it, and the game stays open meanwhile", async ({ page, context }) => {
	let arrive = () => {};
	const arrived = new Promise<void>((resolve) => {
		arrive = resolve;
	});
	await context.route(rest, (route) => arrived.then(() => route.continue()));
	await openFolder(page, madeUp("modded"));
	const asked = context.waitForEvent("request", (request) => request.resourceType() === "xhr");
	await choose(page, "00A2D1CF915BA8CE");
	// A request for the very same address would wait for the first, which the blocked worker cannot finish.
	expect((await asked).url()).toMatch(/\.wasm\?now$/);
	await expect(column(page, "source").first()).toBeVisible();
	arrive();
	await expect(verdict(page)).toContainText(".rpkg");
	// The check runs in the background, and so has waited too.
	await page.locator("#tab-check").click();
	await expect(page.locator("#copy-report")).toBeVisible();
});

test("a download that breaks off between the parts is said to be the cause", async ({ page, context }) => {
	await context.route(rest, (route) => route.abort());
	await page.goto("./");
	await page.locator("[data-sample=framework]").click();
	await expect(page.locator("#notices")).toContainText("the rest of its code could not be downloaded");
	await context.unroute(rest);
	await page.locator("[data-sample=framework]").click();
	await expect(page.locator("#tab-mods")).toBeVisible();
});
