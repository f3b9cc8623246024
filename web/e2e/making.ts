// Ways to use the project bar and the Build tab, and the small games of fixtures/small.go to use them on.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { newFolder, patchesIn } from "./built.ts";
import { expect, madeUp, rows, saveWith } from "./site.ts";

/** It is only in chunk0. */
export const menu = "00000000000000A1";
/** It is in chunk0, chunk2 and chunk2patch1. */
export const door = "00000000000000A2";
/** It is only in chunk2patch1. */
export const lamp = "00000000000000A3";
/** It is in chunk1 and chunk2. */
export const crate = "00000000000000A4";

export const errors = (page: Page) => page.locator(".notice[data-tone=error]");
export const panel = (page: Page) => page.locator("#panel-build");
export const items = (page: Page) => panel(page).locator("[data-slot=items] > li");
export const item = (page: Page, id: string) => items(page).filter({ hasText: id });
export const inputs = (page: Page) => panel(page).locator("[data-slot=inputs] [data-slot=name]");
export const projectNames = (page: Page) => page.locator("#project option");
export const openProject = (page: Page) => page.locator("#project option:checked");

/** A copy of a game that a build can be installed in. */
export function copyOf(game: string): string {
	const folder = join(newFolder(), game);
	cpSync(madeUp(game), folder, { recursive: true });
	return folder;
}

/** Writes a file into a new folder, and gives its path. */
export function fileWith(name: string, text: string | Buffer): string {
	const path = join(newFolder(), name);
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, text);
	return path;
}

/** Closes what is open and opens a game, without loading the page again. */
export async function changeGame(page: Page, folder: string) {
	await page.locator("#close").click();
	await page.locator("#open-folder").setInputFiles(folder);
	await expect(rows(page).first()).toBeVisible();
}

/** Chooses the copy of a resource that a package has. */
export async function chooseCopy(page: Page, id: string, source: string) {
	await page.locator("#tab-resources").click();
	await page.locator("#search").fill(id);
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await rows(page).filter({ hasText: source }).click();
}

export async function pickCopy(page: Page, id: string, source: string) {
	await chooseCopy(page, id, source);
	await page.locator("#pick-chosen").click();
	await expect(item(page, id).first()).toBeVisible();
}

export async function chooseFiles(page: Page, button: Locator, ...paths: string[]) {
	const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
	await chooser.setFiles(paths);
}

export async function replaceBytes(page: Page, row: Locator, text: string) {
	await chooseFiles(page, row.getByRole("button", { name: "Replace its bytes" }), fileWith("new.json", text));
	await expect(row).toContainText("replaced by new.json");
}

export async function addFiles(page: Page, ...paths: string[]) {
	await page.locator("#tab-build").click();
	await chooseFiles(page, page.getByRole("button", { name: "Add files or mods" }), ...paths);
}

/** Adds a loose file that replaces a resource. */
export async function addResource(page: Page, id: string, text: string): Promise<string> {
	const path = fileWith(`${id}.JSON`, text);
	await addFiles(page, path);
	await expect(item(page, id)).toContainText(`${text.length} B`);
	return path;
}

export async function addDeletion(page: Page, id: string) {
	await page.locator("#tab-build").click();
	await page.locator("#build-deletion").fill(id);
	await page.locator("#build-delete").click();
	await expect(page.locator("#build-deletion")).toHaveValue("");
}

export async function saveBuild(page: Page) {
	await page.locator("#tab-build").click();
	return saveWith(page, page.locator("#build-save"));
}

/** Saves the build, and gives what its patches hold. */
export const build = async (page: Page) => patchesIn(await saveBuild(page));

/** Chooses from the Manage menu. The answer is for the question that follows: a name, or true to agree. */
export async function manage(page: Page, action: string, answer: string | boolean) {
	page.once("dialog", (dialog) => (answer ? dialog.accept(String(answer)) : dialog.dismiss()));
	await page.locator("#project-manage").click();
	await page.locator("#project-menu").getByRole("button", { name: action }).click();
}

export async function createProject(page: Page, name: string) {
	await manage(page, "New project", name);
	await expect(openProject(page)).toHaveText(name);
}

export const switchTo = (page: Page, label: string) => page.locator("#project").selectOption({ label });

/** Does what returning to a tab does. Playwright lets every tab believe that it has the focus all the time. */
export const returnTo = (page: Page) => page.evaluate(() => dispatchEvent(new Event("focus")));

/** Unfolds Advanced, and types into it. */
export async function typeNumber(page: Page, number: string) {
	await page.locator("#tab-build").click();
	await page.locator("#build-advanced summary").click();
	await page.locator("#build-number").pressSequentially(number);
}
