// The manual's screenshots are taken by the tests that follow its steps, so each shows a state that is tested.
import { join } from "node:path";
import type { Page } from "@playwright/test";

/** Writes one of the manual's screenshots. It does nothing unless `task screenshots` is running. */
export async function illustrate(page: Page, name: string) {
	if (!process.env.PACKICE_SCREENSHOTS) return;
	await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
	await page.locator("#toast").waitFor({ state: "hidden" });
	await page.screenshot({ path: join(import.meta.dirname, `../../public/screenshots/${name}.png`) });
}
