// Ways to drive the explorer page that the subjects share.
import type { Browser, Page } from "@playwright/test";
import { installProbe } from "./probe.ts";
import type { Plan } from "./subject.ts";

export const rowSelector = "#grid [role=rowgroup] [role=row]";

/** Opens the install in a new page whose wasm has already loaded, and measures once the first rows are there. */
export async function withInstallOpen<T>(
	browser: Browser,
	plan: Plan,
	measure: (page: Page) => Promise<T>,
): Promise<T> {
	// The service worker would be saving the site while the clock runs.
	const page = await browser.newPage({ serviceWorkers: "block" });
	try {
		page.setDefaultTimeout(120_000);
		await page.addInitScript(installProbe, rowSelector);
		await page.goto(plan.site);
		await wasmMemory(page);
		await page.locator("#open-folder").setInputFiles(plan.install.runtime);
		await page.locator(rowSelector).first().waitFor();
		return await measure(page);
	} finally {
		await page.close();
	}
}

export const wasmMemory = (page: Page) => page.evaluate(() => probe.memory());

export async function loadNames(page: Page, { install }: Plan): Promise<void> {
	await page.locator("#open-files").setInputFiles(install.list);
	await page.locator("#names-status", { hasText: /\d names/ }).waitFor({ state: "attached" });
	await rowsSettled(page);
}

export const rowsSettled = (page: Page) => page.locator("#grid[aria-busy=false]").waitFor();
