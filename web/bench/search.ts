import { statSync } from "node:fs";
import { join } from "node:path";
import { startBaseline, timeToShow } from "./contents.ts";
import { rowSelector } from "./explorer.ts";
import { timeReading } from "./reading.ts";
import { repeat, type Subject } from "./subject.ts";

/** A search inside the game that core/internal/bench wrote, from the click to the end of its three results. */
export const search: Subject = async (browser, plan) => {
	const folder = plan.install.runtime;
	const file = join(folder, "chunk0.rpkg");
	const runs = await repeat(plan, async () => {
		const page = await browser.newPage({ serviceWorkers: "block" });
		await page.goto(plan.site);
		await page.locator("#open-files").setInputFiles(file);
		await page.locator(rowSelector).first().waitFor();
		await page.locator("#search").fill("fiber wire");
		await page.locator("#no-rows").waitFor();
		const timing = await page.evaluateHandle(timeToShow, '#hits[aria-busy="false"][aria-rowcount="3"]');
		await page.locator("#search-inside").click();
		const searching = await timing.evaluate(({ done }) => done);
		await page.goto(`${plan.site}/bench/`);
		await page.addScriptTag({ url: "wasm_exec.js" });
		await page.evaluate(startBaseline);
		const decoding = await page.evaluate(timeDecoding);
		await page.close();
		const reading = await timeReading(browser, folder, { suffix: ".rpkg", total: statSync(file).size });
		return { searching, baseline: reading + decoding };
	});
	const baseline = { name: "reading and decompressing them", samples: runs.map((run) => run.baseline) };
	const samples = runs.map((run) => run.searching);
	return [{ work: "Browser: searching inside text, JSON and entities", unit: "ms", samples, baseline, atMost: 2 }];
};

/** This runs in a page. */
async function timeDecoding(): Promise<number> {
	const file = new Uint8Array(await (await fetch("Runtime/chunk0.rpkg")).arrayBuffer());
	return Reflect.get(globalThis, "timeDecoding")(file);
}
