import { readdirSync } from "node:fs";
import { expectAccessible } from "./axe.ts";
import { choose, expect, openSample, test } from "./site.ts";

const manual = ["../docs", "../docs/contributors"]
	.flatMap((folder) => readdirSync(new URL(folder, import.meta.url)))
	.filter((file) => file.endsWith(".md"))
	.map((file) => (file === "index.md" ? "docs/" : `docs/${file.slice(0, -3)}/`));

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
