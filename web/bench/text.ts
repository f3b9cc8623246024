import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { timeToShow } from "./contents.ts";
import { rowSelector } from "./explorer.ts";
import { repeat, type Subject } from "./subject.ts";

/** The text that core/internal/bench wrote, from the click on its tab to the one line that a search finds. */
export const text: Subject = async (browser, plan) => {
	const folder = mkdtempSync(join(tmpdir(), "packice-text-"));
	const file = join(folder, "chunk0.rpkg");
	writeFileSync(file, Buffer.from(await (await fetch(`${plan.site}/bench/text/chunk0.rpkg`)).arrayBuffer()));
	const samples = await repeat(plan, async () => {
		const page = await browser.newPage({ serviceWorkers: "block" });
		await page.goto(plan.site);
		await page.locator("#open-files").setInputFiles(file);
		await page.locator(rowSelector).first().waitFor();
		// The words are there before the tab opens, so that no typing is timed.
		await page.locator("#text-search").evaluate((field: HTMLInputElement) => {
			field.value = "fiber wire";
			field.dispatchEvent(new Event("input"));
		});
		const timing = await page.evaluateHandle(timeToShow, "#text-grid mark");
		await page.locator("#tab-text").click();
		const milliseconds = await timing.evaluate(({ done }) => done);
		await page.close();
		return milliseconds;
	}).finally(() => rmSync(folder, { recursive: true }));
	const baseline = { name: "Native: all text, read and searched", samples: [] };
	return [{ work: "Browser: all text, to the first search result", unit: "ms", samples, baseline, atMost: 4 }];
};
