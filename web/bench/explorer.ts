// Ways to drive the explorer page that the subjects share.
import type { Browser, Page } from "@playwright/test";
import { installProbe } from "./probe.ts";
import type { Plan } from "./subject.ts";

export const rowSelector = "#grid [role=rowgroup] [role=row]";

/** Measures in a new page whose wasm has already loaded. */
export async function withPage<T>(browser: Browser, plan: Plan, measure: (page: Page) => Promise<T>): Promise<T> {
	// The service worker would be saving the site while the clock runs.
	const page = await browser.newPage({ serviceWorkers: "block" });
	try {
		page.setDefaultTimeout(300_000);
		if (process.env.PACKICE_BENCH_CALLS) page.on("console", (message) => console.error(message.text()));
		await page.addInitScript(installProbe, rowSelector);
		await page.goto(plan.site);
		await wasmMemory(page);
		return await measure(page);
	} finally {
		await page.close();
	}
}

/** Measures once a folder's first rows are there. */
export function withFolderOpen<T>(browser: Browser, plan: Plan, folder: string, measure: (page: Page) => Promise<T>) {
	return withPage(browser, plan, async (page) => {
		await page.locator("#open-folder").setInputFiles(folder);
		await page.locator(rowSelector).first().waitFor();
		return measure(page);
	});
}

export const withInstallOpen = <T>(browser: Browser, plan: Plan, measure: (page: Page) => Promise<T>) =>
	withFolderOpen(browser, plan, plan.install.runtime, measure);

/** From an action on a page at rest, until all that follows from it has been answered and drawn. */
export async function timed(page: Page, act: () => Promise<unknown>): Promise<number> {
	await page.evaluate(() => probe.settled());
	await act();
	return page.evaluate(async () => (await probe.settled()) - probe.actedAt);
}

export const wasmMemory = (page: Page) => page.evaluate(() => probe.memory());

export async function loadNames(page: Page, { install }: Plan): Promise<void> {
	await page.locator("#open-files").setInputFiles(install.list);
	await page.locator("#names-status", { hasText: /\d names/ }).waitFor({ state: "attached" });
	await rowsSettled(page);
}

export const rowsSettled = (page: Page) => page.locator("#grid[aria-busy=false]").waitFor();
