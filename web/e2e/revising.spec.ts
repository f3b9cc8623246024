// Changes entities in the viewer. first-mod.spec.ts follows each kind of change into a mod.
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { returnTo } from "./making.ts";
import { control, enter, find, input, node, press, viewer } from "./revising.ts";
import { expect, openSample, reload, rows, test } from "./site.ts";

/** Types into the field that has the focus and those after it, and presses Enter in the last. */
async function typeInto(page: Page, ...values: string[]) {
	for (const [i, value] of values.entries()) {
		await page.keyboard.type(value);
		await page.keyboard.press(i < values.length - 1 ? "Tab" : "Enter");
	}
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
	await typeInto(page, "m_mTransform", "SMatrix43");
	await expect(control(page, "m_mTransform position x")).toBeFocused();
	await page.keyboard.press("Control+a");
	await typeInto(page, "1", "2", "3");
	await press(page, "Duplicate");
	await expect(control(page, "Name")).toHaveValue("Guard_Cellar copy");
	await expect(control(page, "m_mTransform position z")).toHaveValue("3");
	await enter(page, "Parent", "Garden");
	await expect(control(page, "Parent")).toHaveValue(/^Garden \(/);
	await input(page, "Parent").getByRole("button", { name: "Go to" }).first().click();
	await expect(control(page, "Name")).toHaveValue("Garden");
	await node(page, "Guard_Cellar copy").click();
	await expect(control(page, "Name")).toHaveValue("Guard_Cellar copy");
	await press(page, "Edit as JSON");
	await expect(control(page, "JSON")).toContainText('"name": "Guard_Cellar copy"');
	await control(page, "JSON").fill((await control(page, "JSON").innerText()).replace("Guard_Cellar copy", "Gardener"));
	await node(page, "Garden").first().click();
	await expect(control(page, "Name")).toHaveValue("Garden");
	await node(page, "Guard_Cellar copy").click();
	await expect(control(page, "JSON")).toContainText("Gardener");
	await press(page, "Apply");
	await expect(node(page, "Gardener")).toContainText("added");
	await expectAccessible(page);
	await control(page, "Name").press("Control+z");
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
