// Changes items, entities and strings in the viewer, and follows the changes into a mod.
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { filesIn } from "./built.ts";
import { returnTo, saveBuild } from "./making.ts";
import { drop, expect, openSample, reload, rows, test } from "./site.ts";

const viewer = (page: Page) => page.locator("#viewer");
const control = (page: Page, name: string) => viewer(page).getByLabel(name, { exact: true });
const input = (page: Page, name: string) => viewer(page).locator(".inputs > li", { hasText: name });
const press = (page: Page, name: string) => viewer(page).getByRole("button", { name, exact: true }).last().click();
const node = (page: Page, name: string) => page.locator("#outline [role=row]", { hasText: name });

async function find(page: Page, resource: string, inside: string) {
	await page.locator("#tab-resources").click();
	await page.locator("#search").fill(resource);
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await rows(page).filter({ hasText: "wins" }).first().click();
	await expect(page.locator("#detail .path").first()).toContainText(resource.split(" ")[0] ?? "");
	await expect(viewer(page)).toHaveAttribute("aria-busy", "false");
	await page.getByLabel("Search inside").fill(inside);
}

async function enter(page: Page, name: string, value: string) {
	await control(page, name).fill(value);
	await control(page, name).press("Enter");
}

for (const form of ["Patches", "A Simple Mod Framework mod"]) {
	test(`an item, an entity and a string are changed, saved as ${form.toLowerCase()}, and win`, async ({ page }) => {
		await openSample(page, "contents");
		await find(page, "items.repo", "coin");
		await press(page, "Edit");
		await enter(page, "Noise", "41.50");
		await expect(input(page, "Noise")).toContainText("The game has: 8.0");
		await expect(control(page, "Noise")).toBeFocused();
		await expect(node(page, "Coin")).toContainText("changed");
		await find(page, "garden_party.entity TEMP", "wine");
		await control(page, "m_bLocked").check();
		await expect(input(page, "m_bLocked")).toContainText("The game has: false");
		await find(page, "small_talk", "host");
		await enter(page, "English", "Who has my coin?");
		await expect(input(page, "English")).toContainText("The game has: Has anyone");
		await page.locator("#tab-text").click();
		await page.locator("#text-search").fill("our host");
		await expect(page.locator("#panel-text")).toContainText("Who has my coin?");

		await page.locator("#tab-build").click();
		await page.getByRole("radio", { name: form }).check();
		if (form !== "Patches") {
			await page.getByLabel("Mod name").fill("Loud coin");
			await page.getByLabel("Author").fill("Wren");
			await expect(page.locator("#panel-build")).toContainText("Wren.Loudcoin");
		}
		const zip = await saveBuild(page);
		expect(filesIn(zip).join()).toMatch(form === "Patches" ? /chunk3patch\d+\.rpkg/ : /entity\.patch\.json/);

		await openSample(page, "contents");
		await drop(page, zip);
		await expect(page.locator("#tab-mods")).toHaveAttribute("aria-selected", "true");
		await find(page, "items.repo", "coin");
		await expect(viewer(page).locator(".field-list")).toContainText("41.5");
		await find(page, "garden_party.entity TEMP", "wine");
		await expect(viewer(page).locator(".field-list li", { hasText: "m_bLocked" })).toContainText("true");
		await find(page, "small_talk", "my coin");
		await expect(viewer(page).locator(".field-list")).toContainText("Who has my coin?");
	});
}

test("entities are changed with fitting controls, and the changes outlast a reload", async ({ page, context }) => {
	await openSample(page, "contents");
	await find(page, "garden_party.entity TEMP", "Guard_Cellar");
	await node(page, "Guard_Cellar").click();
	await press(page, "Edit");
	await enter(page, "m_fSightMetres", "1e39");
	await expect(control(page, "m_fSightMetres")).toHaveAccessibleDescription(/Not changed.*1e39/);
	await page.keyboard.press("Escape");
	await expect(control(page, "m_fSightMetres")).toHaveValue("9");
	await press(page, "Delete");
	await expect(viewer(page)).toContainText("m_rGuard of Door_03");

	await press(page, "Add a property");
	await page.keyboard.type("m_mTransform\tSMatrix43\n");
	await expect(control(page, "m_mTransform position x")).toBeFocused();
	await page.keyboard.press("Control+a");
	await page.keyboard.type("1\t2\t3\n");
	await press(page, "Duplicate");
	await expect(control(page, "Name")).toHaveValue("Guard_Cellar copy");
	await expect(control(page, "m_mTransform position z")).toHaveValue("3");
	await enter(page, "Parent", "Garden");
	await expect(control(page, "Parent")).toHaveValue(/^Garden \(/);
	await press(page, "Edit as JSON");
	await expect(control(page, "JSON")).toContainText('"name": "Guard_Cellar copy"');
	await control(page, "JSON").fill((await control(page, "JSON").innerText()).replace("Guard_Cellar copy", "Gardener"));
	await press(page, "Apply");
	await expect(node(page, "Gardener")).toContainText("added");
	await expectAccessible(page);
	await press(page, "Undo");
	await expect(control(page, "Name")).toHaveValue("Guard_Cellar copy");

	await reload(page);
	await page.locator("[data-sample=contents]").click();
	await find(page, "garden_party.entity TEMP", "copy");
	await expect(viewer(page)).toContainText("Your project changes this.");
	await press(page, "Edit");
	await expect(node(page, "Guard_Cellar copy")).toContainText("added");

	const other = await context.newPage();
	await openSample(other, "contents");
	await find(other, "garden_party.entity TEMP", "copy");
	await press(other, "Edit");
	await press(other, "Revert all of it");
	await expect(node(other, "Guard_Cellar copy")).toBeHidden();
	await returnTo(page);
	await expect(node(page, "Guard_Cellar copy")).toBeHidden();

	await rows(page).filter({ hasText: "overridden" }).first().click();
	await expect(viewer(page)).toContainText("the game does not load this copy");
	await press(page, "Go to that copy");
	await expect(viewer(page)).toContainText("Your version");
});
