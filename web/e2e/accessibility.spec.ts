import { readdirSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { choose, expect, openSample, test } from "./site.ts";

const manual = readdirSync(new URL("../docs", import.meta.url))
	.filter((file) => file.endsWith(".md"))
	.map((file) => (file === "index.md" ? "docs/" : `docs/${file.slice(0, -3)}/`));

async function expectAccessible(page: Page) {
	for (const colorScheme of ["light", "dark"] as const) {
		await page.emulateMedia({ colorScheme });
		const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
		const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
		expect(
			serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
		).toEqual([]);
	}
}

test.describe.configure({ timeout: 90_000 });

for (const route of ["./", ...manual]) {
	test(`axe finds nothing serious on ${route}`, async ({ page }) => {
		await page.goto(route);
		await expectAccessible(page);
	});
}

test("axe finds nothing serious in the explorer", async ({ page }) => {
	await openSample(page, "broken");
	await choose(page, "entitytemplate");
	await expect(page.locator("#detail .references li").first()).toBeVisible();
	await expectAccessible(page);
});

for (const route of ["hash/#v=1&text=[a:/b.c]%28d%29.pc_e%0Af&end", "playground/"]) {
	test(`axe finds nothing serious on ${route.split("#")[0]}`, async ({ page }) => {
		await page.goto(route);
		await expect(page.locator(".rrid, .chain > li").first()).toBeVisible();
		await expectAccessible(page);
	});
}
