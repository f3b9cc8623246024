import { readdirSync } from "node:fs";
import { expectAccessible } from "./axe.ts";
import { choose, expect, rows, test } from "./site.ts";

const manual = ["../docs", "../docs/contributors"]
	.flatMap((folder) => readdirSync(new URL(folder, import.meta.url)))
	.filter((file) => file.endsWith(".md"))
	.map((file) => (file === "index.md" ? "docs/" : `docs/${file.slice(0, -3)}/`));

// The pages share a few windows, since a new one costs about as much as checking a short page.
const parts = 4;
for (let part = 0; part < parts; part++) {
	test(`axe finds nothing serious in the manual, part ${part + 1}`, async ({ page }) => {
		test.slow();
		for (const route of manual.filter((_, at) => at % parts === part)) {
			await page.goto(route);
			await test.step(route, () => expectAccessible(page));
		}
	});
}

test("axe finds nothing serious on the first screen or in the explorer", async ({ page }) => {
	await page.goto("./");
	await expectAccessible(page);
	await page.locator("[data-sample=broken]").click();
	await expect(rows(page).first()).toBeVisible();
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
