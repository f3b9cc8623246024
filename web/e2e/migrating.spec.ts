// What a release stored in the browser opens whole, and builds the same. released.ts says how the fixtures were made.
import { basename } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { contentsOf } from "./built.ts";
import { items, manage, panel, projectNames, saveBuild } from "./making.ts";
import { restoreReleased, type ShownDraft, type ShownTranslation } from "./released.ts";
import { expect, openSample, reload, test } from "./site.ts";
import { buildText, field, lines, progress } from "./translating.ts";

const slot = (within: Locator, name: string) => within.locator(`[data-slot=${name}]`);

/** The release wrote no receipts. */
const withoutReceipt = (zip: string) =>
	Object.fromEntries(Object.entries(contentsOf(zip)).filter(([path]) => !path.endsWith(".packice.json")));

/** Starts the page in two tabs at once, and leaves the first open. */
async function startInTwoTabs(page: Page, sample: string) {
	const second = await page.context().newPage();
	await Promise.all([page.goto("./"), second.goto("./")]);
	for (const tab of [second, page]) {
		await tab.bringToFront();
		await tab.locator(`[data-sample=${sample}]`).click();
		await tab.locator("#tab-build").click();
		// The release did not store which game the work was for, so a sample does not open it unasked.
		await expect(projectNames(tab)).toHaveCount(2);
		await expect(tab.locator("#project option:checked")).toHaveText("My project");
		await tab.locator("#project").selectOption({ label: sample === "modded" ? "My build" : "My translation" });
		await expect(projectNames(tab)).toHaveText([/^My (build|translation)$/]);
	}
	await second.close();
}

/** Once the project is deleted, nothing is left to make it from again. */
async function expectMigratedOnce(page: Page, sample: string) {
	await manage(page, "Delete", true);
	await expect(projectNames(page)).toHaveText(["My project"]);
	await reload(page);
	await openSample(page, sample);
	await page.locator("#tab-text").click();
	await expect(progress(page)).toHaveText(/^0 of/);
	await expect(projectNames(page)).toHaveText(["My project"]);
}

/** The draft picks a material from a sample. The release's sample had filler in its place, so its digest differs. */
const material = {
	released: "c94b1750014f77457951580a6ba062ccc7194d3e0fcfb12816484cc209d9ff23",
	today: "0f0f3315efb57d3b76283589d135cf3539f25c5f2c7f85d6b22304432a25be0c",
	warning:
		"00952FD465D8B58E now comes from another chunk3patch120.rpkg than the one that it was picked from, and may differ.",
};

test("a released draft has its items and what was typed, and builds the same packages", async ({ page }) => {
	const shown = await restoreReleased<ShownDraft>(page, "draft");
	await startInTwoTabs(page, "modded");
	// That the later of two packages wins is the rule for everything in a project, and needs no warning.
	const warnings = shown.warnings
		.filter((warning) => !warning.includes("are merged"))
		.map((warning) => warning.replace("no file, left out:", "no file in the folder. The package is built without"));
	warnings.push(material.warning);
	await expect(slot(panel(page), "warnings")).toHaveText(warnings.join("\n"));
	await expect(items(page)).toHaveCount(shown.items.length);
	for (const { name, deletion, about, references } of shown.items) {
		const item = items(page).filter({ hasText: name });
		await expect(slot(item, "badge")).toHaveText(deletion ? "deletes" : "");
		// The partition is shown too, and a file's path has its folder.
		for (const fact of about.split(" · ")) await expect(slot(item, "about")).toContainText(fact);
		await expect(slot(item, "references")).toHaveValue(references);
	}
	const built = JSON.parse(JSON.stringify(shown.built.contents).replace(material.released, material.today));
	expect(withoutReceipt(await saveBuild(page))).toEqual(built);
	await expectMigratedOnce(page, "modded");

	// The finder's fields were stored with the draft, and stay.
	await page.locator("#tab-find").click();
	await expect(page.locator("#find-template")).toHaveValue(shown.template);
});

test("a released translation has its lines and options, and builds the same mod", async ({ page }) => {
	// The table draws only the lines that are in view.
	await page.setViewportSize({ width: 1280, height: 1100 });
	const shown = await restoreReleased<ShownTranslation>(page, "translation");
	await startInTwoTabs(page, "contents");
	await page.locator("#tab-text").click();
	await expect(progress(page)).toHaveText(shown.progress);
	await expect(page.locator("#panel-text")).toContainText(shown.otherLanguages);

	await expect(slot(lines(page), "label")).toHaveText(shown.lines.map(({ label }) => label));
	await expect(slot(lines(page), "state")).toHaveText(shown.lines.map(({ state }) => state));
	for (const [i, { key, translation }] of shown.lines.entries()) {
		await lines(page).nth(i).click();
		await expect(slot(page.locator("#text-line"), "key")).toHaveText(key);
		await expect(field(page)).toHaveValue(translation);
	}
	const zip = await buildText(page);
	// The mod's description is Packice's own wording.
	const manifest = "Translation.Turkish/manifest.json";
	const { name, contents } = shown.built;
	expect(basename(zip)).toBe(name);
	expect(withoutReceipt(zip)).toEqual({
		...contents,
		[manifest]: Object.assign({}, contents[manifest], { description: expect.stringMatching(/^A translation/) }),
	});
	await expectMigratedOnce(page, "contents");
});
