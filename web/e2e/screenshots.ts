// The manual's screenshots are taken by browser tests, so each shows a state that is tested. `task screenshots` runs
// only the tests whose titles end in "@manual".
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";

/** Writes one of the manual's screenshots. It writes nothing unless `task screenshots` is running. */
export async function illustrate(page: Page, name: string) {
	expect(test.info().tags, "without this tag, the screenshot would never be taken again").toContain("@manual");
	if (!process.env.PACKICE_SCREENSHOTS) return;
	await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
	await page.locator("#toast").waitFor({ state: "hidden" });
	// Every visitor saves these for use offline, and WebP is less than half the size of PNG.
	await page.screenshot({ path: join(import.meta.dirname, `../../public/screenshots/${name}.webp`), quality: 75 });
}
