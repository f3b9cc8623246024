import { brotliCompressSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
import { rowSelector } from "./explorer.ts";
import type { Subject } from "./subject.ts";

const secondPart = /explorer-rest-\w+\.wasm/;

/** Everything that a new visitor has to wait for, under Brotli. The explorer's second part is never let through. */
async function fetched(browser: Browser, address: string, use: (page: Page) => Promise<void>): Promise<number> {
	const context = await browser.newContext({ serviceWorkers: "block" });
	const urls = new Set<string>();
	context.on("requestfinished", (request) => urls.add(request.url()));
	await context.route(secondPart, () => {});
	const page = await context.newPage();
	await page.goto(address);
	await use(page);
	let bytes = 0;
	for (const url of urls) bytes += brotliCompressSync(await (await context.request.get(url)).body()).length;
	await context.close();
	return bytes;
}

export const download: Subject = async (browser, plan) => {
	const hashing = await fetched(browser, `${plan.site}/hash/`, async (page) => {
		await page.locator("#hash-input").fill("[assembly:/a.prim].pc_prim");
		await page.locator(".rrid:not(:empty)").waitFor();
	});
	const opening = await fetched(browser, plan.site, async (page) => {
		await page.locator("[data-sample=modded]").click();
		await page.locator(rowSelector).first().waitFor();
	});
	return [
		{ work: "Browser: download before the first hash", unit: "bytes", samples: [hashing], atMost: 1e6 },
		{ work: "Browser: download before a game opens", unit: "bytes", samples: [opening], atMost: 2.4e6 },
	];
};
