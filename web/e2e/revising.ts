// Ways to find something inside a resource and to change it in the viewer.
import type { Page } from "@playwright/test";
import { expect, rows } from "./site.ts";

export const viewer = (page: Page) => page.locator("#viewer");
export const control = (page: Page, name: string) => viewer(page).getByLabel(name, { exact: true });
export const input = (page: Page, name: string) => viewer(page).locator(".form-fields > li", { hasText: name });
export const press = (page: Page, name: string) =>
	viewer(page).getByRole("button", { name, exact: true }).last().click();
export const node = (page: Page, name: string) => page.locator("#outline [role=row]", { hasText: name });

export async function find(page: Page, resource: string, inside: string) {
	await page.locator("#tab-resources").click();
	await page.locator("#search").fill(resource);
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await rows(page).filter({ hasText: "wins" }).first().click();
	await expect(page.locator("#detail .path").first()).toContainText(resource.split(" ")[0] ?? "");
	await expect(viewer(page)).toHaveAttribute("aria-busy", "false");
	await page.getByLabel("Search inside").fill(inside);
}

export async function enter(page: Page, name: string, value: string) {
	await control(page, name).fill(value);
	await control(page, name).press("Enter");
}
