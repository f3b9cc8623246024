import { brotliCompressSync } from "node:zlib";
import type { Subject } from "./subject.ts";

/** Everything that a new visitor's browser fetches before the first hash shows, under Brotli. */
export const download: Subject = async (browser, plan) => {
	const context = await browser.newContext({ serviceWorkers: "block" });
	const urls = new Set<string>();
	context.on("request", (request) => urls.add(request.url()));
	const page = await context.newPage();
	await page.goto(`${plan.site}/hash/`);
	await page.locator("#hash-input").fill("[assembly:/a.prim].pc_prim");
	await page.locator(".rrid:not(:empty)").waitFor();
	let bytes = 0;
	for (const url of urls) bytes += brotliCompressSync(await (await context.request.get(url)).body()).length;
	await context.close();
	return [{ work: "Browser: download before the first hash", unit: "bytes", samples: [bytes], atMost: 1.1e6 }];
};
