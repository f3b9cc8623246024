// Projects in the browser's storage: shared by two tabs, refused by the browser, or written by a later version.
import type { Page } from "@playwright/test";
import {
	addDeletion,
	addResource,
	build,
	changeGame,
	createProject,
	door,
	errors,
	item,
	items,
	lamp,
	manage,
	menu,
	openProject,
	projectNames,
	returnTo,
	switchTo,
} from "./making.ts";
import { drop, expect, madeUp, openFolder, reload, saveWith, storageFaults, test } from "./site.ts";
import { expectTranslations, translate } from "./translating.ts";

async function openBuild(page: Page) {
	// Chromium opens no folder for a tab that is out of sight, and draws such a tab slowly.
	await page.bringToFront();
	await openFolder(page, madeUp("hitman3"));
	await page.locator("#tab-build").click();
	return page;
}

test("two tabs add to one project, even at the same moment, and share its undo", async ({ page, context }) => {
	await addResource(await openBuild(page), menu, "from the first");
	const second = await openBuild(await context.newPage());
	await addResource(second, lamp, "from the second");
	const ids = (digit: string) => [1, 2, 3].map((at) => `0000000000000${digit}${at}0`);
	const deleteAll = async (tab: Page, digit: string) => {
		for (const id of ids(digit)) await addDeletion(tab, id);
	};
	await Promise.all([deleteAll(page, "C"), deleteAll(second, "D")]);
	await addDeletion(second, door);
	await page.bringToFront();
	await page.locator("#project-undo").click();
	await expect(page.locator("#project-redo")).toHaveAttribute("title", `Redo deleting ${door}`);
	await returnTo(second);
	await expect(item(second, door)).toHaveCount(0);

	const built = await build(page);
	expect(Object.assign({}, ...Object.values(built))).toEqual({
		[menu]: "from the first",
		[lamp]: "from the second",
		...Object.fromEntries([...ids("C"), ...ids("D")].map((id) => [id, null])),
	});
	await second.bringToFront();
	expect(await build(second)).toEqual(built);
});

test("two tabs each keep to their own project, and their builds to their own numbers", async ({ page, context }) => {
	// Both start before anything is stored.
	const second = await openBuild(await context.newPage());
	await addResource(await openBuild(page), menu, "from the first");
	await second.bringToFront();
	await createProject(second, "Second");
	await addResource(second, menu, "from the second");
	await reload(page);
	await openBuild(page);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "from the first" } });
	await second.bringToFront();
	expect(await build(second)).toEqual({ chunk0patch11: { [menu]: "from the second" } });
	await expect(projectNames(second)).toHaveText(["My project", "Second"]);
});

test("two tabs that each begin a project, without getting the focus, give them different names", async ({
	page,
	context,
}) => {
	const second = await openBuild(await context.newPage());
	// A window that files are dropped on does not get the focus.
	await second.evaluate(() => addEventListener("focus", (event) => event.stopImmediatePropagation(), true));
	await addResource(await openBuild(page), menu, "from the first");
	await second.bringToFront();
	await addResource(second, lamp, "from the second");
	await expect(projectNames(second)).toHaveText(["My project", "My project 2"]);
	await expect(openProject(second)).toHaveText("My project 2");
	await expect(items(second)).toHaveCount(1);
});

test("a project that another tab deletes is said to be gone, unless it is being worked on", async ({
	page,
	context,
}) => {
	await openBuild(page);
	for (const name of ["Kept", "Worked on", "Saved", "Listed", "Watched"]) {
		await createProject(page, name);
		await addResource(page, menu, name);
	}
	const second = await openBuild(await context.newPage());
	const deleteElsewhere = async (name: string) => {
		await second.bringToFront();
		await switchTo(second, name);
		await manage(second, "Delete", true);
		await expect(projectNames(second).filter({ hasText: name })).toHaveCount(0);
		await page.bringToFront();
	};
	const workOn = async (name: string) => {
		await switchTo(page, name);
		await expect(item(page, menu)).toContainText(`${name.length} B`);
	};

	await deleteElsewhere("Watched");
	await returnTo(page);
	await expect(page.locator("#notices")).toContainText("“Watched” was deleted in another tab.");
	await expect(projectNames(page)).toHaveText(["Kept", "Listed", "Saved", "Worked on"]);

	await workOn("Saved");
	await deleteElsewhere("Listed");
	await switchTo(page, "Listed");
	await expect(page.locator("#notices")).toContainText("That project was deleted in another tab.");
	await expect(openProject(page)).toHaveText("Saved");

	// Save must not build whichever project takes its place.
	let downloads = 0;
	page.on("download", () => downloads++);
	await deleteElsewhere("Saved");
	await page.locator("#build-save").click();
	await expect(errors(page)).toContainText("Nothing was built");

	await workOn("Worked on");
	await deleteElsewhere("Worked on");
	await addDeletion(page, lamp);
	await reload(page);
	await openBuild(page);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "Worked on" }, chunk2patch10: { [lamp]: null } });
	await expect(projectNames(page)).toHaveText(["Kept", "Worked on"]);
	expect(downloads).toBe(1);
});

for (const [state, fault] of Object.entries(storageFaults)) {
	test(`with storage ${state}, projects last for the visit, say so, and can be saved to a file`, async ({ page }) => {
		await page.addInitScript(fault);
		await addResource(await openBuild(page), menu, "my menu");
		await expect(page.locator("#project-not-kept")).toBeVisible();
		await createProject(page, "Turkish");
		await translate(page, "Play", "Oyna");
		await changeGame(page, madeUp("hitman3"));
		await expectTranslations(page, ["Oyna", "", ""]);
		await switchTo(page, "My project");
		await expectTranslations(page, ["", "", ""]);
		await page.locator("#project-manage").click();
		const file = await saveWith(page, page.getByRole("button", { name: "Save to a file" }));

		const [warning] = await Promise.all([
			page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type())),
			page.reload(),
		]);
		expect(warning).toBe("beforeunload");
		await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
		await drop(page, file);
		expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "my menu" } });
	});
}

/** All that is stored of projects, as text. If there is a version, each project is first given it. */
const storedProjects = (page: Page, version?: number) =>
	page.evaluate(async (version) => {
		const done = <T>(request: IDBRequest<T>) =>
			new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
		const database = await done(indexedDB.open("packice"));
		const files = () => database.transaction("files", "readwrite").objectStore("files");
		const stored: Record<string, string> = {};
		for (const key of (await done(files().getAllKeys())).map(String).filter((key) => key.startsWith("projects-1/"))) {
			let value: unknown = await done(files().get(key));
			if (version && value instanceof Blob) {
				value = new Blob([JSON.stringify({ ...JSON.parse(await value.text()), version })]);
				await done(files().put(value, key));
			}
			stored[key] = value instanceof Blob ? await value.text() : JSON.stringify(value);
		}
		return stored;
	}, version);

test("a project from a later version is reported, and left untouched", async ({ page }) => {
	await addResource(await openBuild(page), menu, "from the future");
	await reload(page);
	const later = await storedProjects(page, 2);
	expect(Object.keys(later)).toHaveLength(3);

	await openBuild(page);
	await expect(errors(page)).toContainText("My project: the project is from a later Packice");
	await addResource(page, lamp, "my lamp");
	expect(await build(page)).toEqual({ chunk2patch10: { [lamp]: "my lamp" } });
	await switchTo(page, "My project");
	await expect(errors(page)).toContainText("from a later Packice");
	await expect(items(page)).toHaveCount(0);
	await reload(page);
	expect(await storedProjects(page)).toMatchObject(later);

	await switchTo(await openBuild(page), "My project");
	page.once("dialog", (dialog) => dialog.accept());
	await page.getByRole("button", { name: "Delete it" }).click();
	await expect.poll(async () => Object.keys(await storedProjects(page)).filter((key) => key in later)).toEqual([]);
});
