// Several projects, each for one game: choosing among them, undoing, previewing, and taking one to another computer.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { contentsOf, filesIn, linesOf, unzip } from "./built.ts";
import { hold } from "./hold.ts";
import {
	addDeletion,
	addFiles,
	addResource,
	build,
	changeGame,
	chooseCopy,
	chooseFiles,
	copyOf,
	createProject,
	door,
	errors,
	fileWith,
	inputs,
	item,
	items,
	lamp,
	manage,
	menu,
	openProject,
	panel,
	pickCopy,
	projectNames,
	replaceBytes,
	saveBuild,
	switchTo,
	typeNumber,
} from "./making.ts";
import { choose, drop, expect, give, madeUp, openFolder, reload, saveWith, test, verdict } from "./site.ts";
import { buildText, chooseLine, expectTranslations, field, progress, saveSheet, translate } from "./translating.ts";

async function saveProject(page: Page) {
	await page.locator("#project-manage").click();
	return saveWith(page, page.getByRole("button", { name: "Save to a file" }));
}

test("projects are created, switched, renamed and deleted, and outlast Close and a reload", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await addResource(page, menu, "first");
	await createProject(page, "<b>Second</b>");
	await expect(page.locator("#project-manage")).toBeFocused();
	await expect(items(page)).toHaveCount(0);
	await addResource(page, lamp, "second");
	await manage(page, "New project", "My project");
	await expect(projectNames(page)).toHaveText(["<b>Second</b>", "My project", "My project 2"]);
	await page.locator("#project-manage").click();
	await expectAccessible(page);
	await page.keyboard.press("Escape");

	await switchTo(page, "My project");
	await manage(page, "Rename", "Menus");
	await expect(openProject(page)).toHaveText("Menus");
	await changeGame(page, madeUp("hitman3"));
	expect(await saveBuild(page)).toMatch(/Menus\.zip$/);
	expect(await build(page)).toEqual({ chunk0patch10: { [menu]: "first" } });

	await manage(page, "Delete", false);
	await switchTo(page, "<b>Second</b>");
	await expect(item(page, lamp)).toBeVisible();
	await reload(page);
	await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
	expect(await build(page)).toEqual({ chunk2patch10: { [lamp]: "second" } });
	await manage(page, "Delete", true);
	await expect(projectNames(page)).toHaveText(["Menus", "My project 2"]);
	await expect(item(page, menu)).toBeVisible();
	await reload(page);
	await page.locator("#continue-build").click();
	await expect(projectNames(page)).toHaveText(["Menus (Hitman 3)", "My project 2 (Hitman 3)"]);
});

test("a saved project builds the same on another computer, and a damaged one is refused", async ({
	page,
	browser,
	baseURL,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await addFiles(page, madeUp("red.zip"));
	await addResource(page, lamp, "my lamp");
	await pickCopy(page, door, "chunk2patch1.rpkg");
	await addDeletion(page, "00000000000000A4");
	await typeNumber(page, "42");
	await translate(page, "Play", "Oyna");
	const file = await saveProject(page);
	const built = contentsOf(await saveBuild(page));
	expect(Object.keys(built).slice(0, -1)).toEqual([0, 1, 2].map((chunk) => `Runtime/chunk${chunk}patch42.rpkg`));

	const other = await (await browser.newContext({ baseURL })).newPage();
	await openFolder(other, copyOf("hitman3"));
	await addResource(other, menu, "theirs");
	const whole = readFileSync(file);
	const changed = Buffer.from(whole.toString("latin1").replace("my lamp", "my lump"), "latin1");
	await drop(other, fileWith("cut.packice", whole.subarray(0, -30)), fileWith("changed.packice", changed));
	await expect(errors(other)).toHaveText([/changed\.packice: .* or changed/, /cut\.packice: .* cut short/]);
	await expect(projectNames(other)).toHaveText(["My project"]);

	await other.locator("#project-manage").click();
	await chooseFiles(other, other.getByRole("button", { name: "Open a saved project" }), file);
	await expect(openProject(other)).toHaveText("My project 2");
	await reload(other);
	await other.locator("#open-folder").setInputFiles(copyOf("hitman3"));
	// The receipt comes last, and has the project's new name.
	const patchesOf = (contents: object) => Object.entries(contents).slice(0, -1);
	expect(patchesOf(contentsOf(await saveBuild(other)))).toEqual(patchesOf(built));
	await switchTo(other, "My project");
	await expect(items(other)).toHaveCount(1);
	await other.context().close();
});

test("every kind of change is undone and redone, also after a reload", async ({ page }) => {
	test.slow();
	await openFolder(page, madeUp("hitman3"));
	await page.locator("#tab-text").click();
	const sheet = readFileSync(await saveSheet(page, "csv"), "utf8").replace("Quit,,", "Quit,Çıkış,");
	const press = (name: string, within = panel(page)) => within.getByRole("button", { name }).first().click();
	const changes: [label: string, make: () => Promise<unknown>][] = [
		["adding red.zip", () => addFiles(page, madeUp("red.zip"))],
		["adding", () => addResource(page, menu, "my menu")],
		["moving", () => press("Move up")],
		[`adding ${lamp}`, () => pickCopy(page, lamp, "chunk2patch1.rpkg")],
		[`replacing ${lamp}`, () => replaceBytes(page, item(page, lamp), "my lamp")],
		[
			"changing the references",
			async () => {
				await press("References", item(page, lamp));
				await item(page, lamp).locator("textarea").fill(menu);
				await press("Apply", item(page, lamp));
			},
		],
		[`deleting ${door}`, () => addDeletion(page, door)],
		[`removing ${door}`, () => press("Remove", item(page, door))],
		["removing", () => press("Take out")],
		["changing the options", () => typeNumber(page, "42")],
		["translating a line", () => translate(page, "Play", "Oyna")],
		["importing", () => give(page, "turkish.csv", sheet)],
		[
			"clearing the translation",
			() =>
				page
					.locator("#tab-text")
					.click()
					.then(() => page.locator("#text-clear").click()),
		],
		["translating a line", () => translate(page, "Stop", "Dur")],
		["clearing the project", () => page.locator("#build-clear").click()],
	];

	/** What the Build tab shows of the project, once it has taken in the last change. */
	const shown = async () => {
		await page.locator("#tab-build").click();
		await expect(page.locator("#jobs > *")).toHaveCount(0);
		return panel(page).evaluate((panel) => [
			...[...panel.querySelectorAll("[data-slot=inputs], [data-slot=items]")].map((list) => list.textContent),
			panel.querySelector("[data-slot=translation]:not([hidden])")?.textContent,
			...[...panel.querySelectorAll<HTMLInputElement>("li textarea, #build-number")].map(({ value }) => value),
		]);
	};
	const states = [await shown()];
	for (const [label, make] of changes) {
		await make();
		await expect(page.locator("#project-undo")).toHaveAttribute("title", new RegExp(`^Undo ${label}`));
		await expect.poll(shown, label).not.toEqual(states.at(-1));
		states.push(await shown());
	}

	const reopen = async () => {
		await reload(page);
		await page.locator("#open-folder").setInputFiles(madeUp("hitman3"));
		await page.locator("#tab-build").click();
	};
	await reopen();
	for (const [at, state] of [...states.entries()].slice(0, -1).reverse()) {
		await (at % 2 ? page.locator("#project-undo").click() : page.keyboard.press("Control+z"));
		await expect.poll(shown, `undoing ${changes[at]?.[0]}`).toEqual(state);
	}
	await expect(page.locator("#project-undo")).toBeDisabled();
	await reopen();
	for (const [at, state] of states.slice(1).entries()) {
		await (at % 2 ? page.locator("#project-redo").click() : page.keyboard.press("Control+y"));
		await expect.poll(shown, `redoing ${changes[at]?.[0]}`).toEqual(state);
	}
	await expect(page.locator("#project-redo")).toBeDisabled();

	// The files that Clear took out are still there to be built.
	await page.locator("#project-undo").click();
	await expect(inputs(page)).toHaveText(["red.zip"]);
	expect(await build(page)).toMatchObject({
		chunk0patch42: { [menu]: '"red menu"' },
		chunk2patch42: { [lamp]: "my lamp" },
	});
});

test("the preview shows the project's result in Resources, a viewer and Check", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await translate(page, "Play", "Oyna");
	await addResource(page, menu, '"my menu"');
	await item(page, menu).getByRole("button", { name: "References" }).click();
	await item(page, menu).locator("textarea").fill("00000000000000EE");
	await page.getByRole("button", { name: "Apply" }).click();
	await expect(panel(page).locator(".builder .findings")).toContainText("reference-missing");

	await page.locator("#project-preview").click();
	await expect(page.locator("#previewing")).toContainText("with “My project” installed");
	await expect(page.locator("#tree")).toContainText("chunk0patch10.rpkg");
	await choose(page, menu);
	await expect(verdict(page)).toContainText("loads it from chunk0patch10.rpkg");
	await expectAccessible(page);
	await chooseCopy(page, "00000000000000F1", "chunk0patch10.rpkg");
	await expect(page.locator("#viewer")).toContainText("Oyna");
	await page.locator("#tab-check").click();
	await expect(page.locator("#panel-check")).toContainText("reference-missing");

	await page.getByRole("button", { name: "End the preview" }).click();
	await expect(page.locator("#tab-check")).toBeFocused();
	await expect(page.locator("#panel-check")).toContainText("No problems found");
	await page.locator("#tab-resources").click();
	await expect(page.locator("#viewer")).toContainText("Play");
	await expect(page.locator("#tree")).not.toContainText("chunk0patch10.rpkg");
});

test("Hitman 3, Hitman 2 and First Light each have their own lines and options", async ({ page }) => {
	const replaces = page.locator("#text-replaces");
	await openFolder(page, madeUp("hitman3"));
	await translate(page, "Play", "three");
	await page.locator("#text-options-open").click();
	await replaces.selectOption("de");
	await page.keyboard.press("Escape");
	await typeNumber(page, "33");

	// Its lines have the same keys and the same source.
	await changeGame(page, madeUp("hitman2"));
	await expectTranslations(page, ["", "", ""]);
	await translate(page, "Play", "two");

	await changeGame(page, madeUp("first-light"));
	await translate(page, "Quit", "first");
	await expect(replaces).toHaveValue("");
	const sheet = readFileSync(await saveSheet(page, "csv"), "utf8");
	expect(sheet.match(/first|two|three/g)).toEqual(["first"]);
	await page.locator("#text-clear").click();
	await expect(progress(page)).toHaveText("0 of 3 translated");
	await expect(page.locator("#project option:disabled")).toHaveText([/Hitman/, /Hitman/]);

	await reload(page);
	await page.locator("#open-folder").setInputFiles(madeUp("hitman2"));
	await expectTranslations(page, ["two", "", ""]);
	const two = await buildText(page);
	expect(filesIn(two)).toContain("Runtime/chunk0patch10.rpkg");
	expect(linesOf(unzip(two, copyOf("hitman2")))).toEqual(["two", "Quit", "Stop"]);

	// This time the game is dropped over the other.
	await drop(page, madeUp("hitman3"));
	await expect(page.locator(".titlebar h1")).toHaveText("hitman3");
	await expectTranslations(page, ["three", "", ""]);
	const three = await buildText(page);
	expect(filesIn(three)).toContain("Runtime/chunk0patch33.rpkg");
	expect(linesOf(unzip(three, copyOf("hitman3")), "de")).toEqual(["three", "Beenden", "Halt"]);
});

test("what is under way goes to its own project through Close, a switch and a reload", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await page.locator("#tab-text").click();
	await createProject(page, "Other");
	await createProject(page, "Turkish");
	await translate(page, "Play", "Oyna");
	await chooseLine(page, "Quit");
	// The keystrokes and the switch all wait behind a build.
	const building = await hold(page, "build", () => page.locator("#text-build").click());
	await field(page).fill("Çıkış");
	await switchTo(page, "Other");
	await building.release();
	await expectTranslations(page, ["", "", ""]);
	await switchTo(page, "Turkish");
	await expectTranslations(page, ["Oyna", "Çıkış", ""]);

	await page.locator("#tab-build").click();
	await page.locator("#build-advanced summary").click();
	await page.locator("#build-number").evaluate((number: HTMLInputElement) => {
		// Close comes just when the change has been sent to the worker.
		const send = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (message: { method?: string }) {
			send.call(this, message);
			if (message.method !== "projectAct") return;
			Worker.prototype.postMessage = send;
			queueMicrotask(() => document.getElementById("close")?.click());
		};
		Object.assign(number, { value: "42" }).dispatchEvent(new Event("input"));
	});
	await page.locator("#continue-translation").click();
	await expect(page.locator("#build-number")).toHaveValue("42");

	// The first keystroke of Hitman 2's project comes as the page goes, so that project has never been stored.
	await changeGame(page, madeUp("hitman2"));
	await chooseLine(page, "Play");
	page.on("dialog", (dialog) => dialog.accept());
	const reloaded = page.waitForEvent("load");
	await field(page).evaluate((field: HTMLTextAreaElement) => {
		addEventListener("pagehide", () => Object.assign(field, { value: "two" }).dispatchEvent(new Event("input")), true);
		location.reload();
	});
	await reloaded;
	await page.locator("#open-folder").setInputFiles(madeUp("hitman2"));
	await expectTranslations(page, ["two", "", ""]);
	await changeGame(page, madeUp("hitman3"));
	await page.locator("#tab-text").click();
	await switchTo(page, "Turkish");
	await expectTranslations(page, ["Oyna", "Çıkış", ""]);
});

test("a translation that was wiped out or typed over comes back, even after a reload", async ({ page }) => {
	await openFolder(page, madeUp("hitman3"));
	await translate(page, "Play", "A long and careful line");
	await translate(page, "Play", "");
	await page.locator("#project-undo").click();
	await expect(field(page)).toHaveValue("A long and careful line");
	await reload(page);
	await openFolder(page, madeUp("hitman3"));
	await translate(page, "Play", "A long and careful line, typed over");
	await page.locator("#project-undo").click();
	await expect(field(page)).toHaveValue("A long and careful line");
});

test("two projects that change one resource are warned of, and a copy for another game gets a name", async ({
	page,
}) => {
	await openFolder(page, madeUp("hitman3"));
	await translate(page, "Play", "Oyna");
	await buildText(page);
	await createProject(page, "Second");
	await translate(page, "Quit", "Çık");
	await page.locator("#tab-build").click();
	await expect(panel(page)).toContainText("Your build of “My project” changes");

	await page.locator("#project-manage").click();
	const saved = await saveWith(page, page.getByRole("button", { name: "Save to a file" }));
	await changeGame(page, madeUp("hitman2"));
	await drop(page, saved);
	await expect(page.locator(".notice")).toContainText("“Second 2” is now among your projects");
});
