import { readFileSync } from "node:fs";
import { illustrate } from "./screenshots.ts";
import {
	chain,
	choose,
	column,
	drop,
	expect,
	madeUp,
	openFolder,
	openSample,
	realOr,
	rows,
	test,
	verdict,
} from "./site.ts";

test("a mod's folder opens without its game", async ({ page }) => {
	await openFolder(page, realOr("hitman2-mod", "mod"));
	await page.locator("#from").selectOption("dlc0");
	await choose(page, "0x0025d02d029f52f9");
	await expect(verdict(page)).toContainText("loads it from chunk0patch4.rpkg");
	await expect(page.locator("#detail [data-slot=chain]")).toContainText("inherits it from");
});

test("an encrypted definition shows its tree and roots", async ({ page }) => {
	await page.goto("./");
	await page
		.locator("#open-files")
		.setInputFiles(realOr("definitions/hitman3-2026.txt", "modded/Runtime/packagedefinition.txt"));
	await expect(page.locator(".titlebar")).toContainText("encrypted with the hitman key");
	await expect(page.locator("#tree > li > .branches > li > .node").first()).toContainText("base (chunk1)");
	await choose(page, "entitytemplate");
	await expect(page.locator("#detail .facts")).toContainText(/Root of.*chunk\d+/);
});

test("the highest patch wins, and the chain says why", async ({ page }) => {
	await openSample(page, "modded");
	await choose(page, "[assembly:/UI/menu/title.png].gfx");
	await expect
		.poll(() => chain(page))
		.toEqual([
			"chunk0patch200.rpkg wins",
			"chunk0patch100.rpkg overridden",
			"chunk0patch1.rpkg overridden",
			"chunk0.rpkg overridden",
		]);
	await expect(page.locator("#detail [data-slot=chain]")).toContainText("patch 200 loads after patch 100");
	await expect(page.locator("#viewer canvas")).toHaveAttribute("data-painted", /^192x/);
});

test("a level sees its ancestors and no sibling", async ({ page }) => {
	await openSample(page, "broken");
	await choose(page, "guest_list.json");
	await expect
		.poll(() => chain(page))
		.toEqual(expect.arrayContaining(["chunk3patch10.rpkg not-loaded", "chunk3.rpkg wins"]));
	const level = await page.locator("#from option[value*=harbour]").first().getAttribute("value");
	await page.locator("#from").selectOption(level);
	await expect(verdict(page)).toHaveText("harbour (chunk2) cannot load this resource.");
});

test("a lone pack is listed without its contents, and loses to a later one in its game", async ({ page }) => {
	await page.goto("./");
	await page.locator("#open-files").setInputFiles(madeUp("c4/Data/MyPatch1.pak"));
	await choose(page, "Sky.tex");
	await expect(verdict(page)).toHaveText("The engine loads it from MyPatch1.pak.");
	await expect(page.locator("#detail .preview")).toContainText("never shows");
	await expect(page.locator("#detail pre")).toBeHidden();

	// A later pack beats an earlier one, and any pack beats a folder.
	await page.locator("#close").click();
	await page.locator("#open-folder").setInputFiles(madeUp("c4/Data"));
	await expect(rows(page).first()).toBeVisible();
	await choose(page, "Sky.tex");
	await expect
		.poll(() => chain(page))
		.toEqual(["MyPatch2.pak wins", "MyPatch1.pak overridden", "Demo.pak overridden", "Demo overridden"]);
});

test("a dropped Data folder is one name space, and a later drop adds to it", async ({ page }) => {
	await page.goto("./");
	await page.locator("[data-sample]").first().waitFor();
	await drop(page, realOr("c4/Data", "c4/Data"));
	await expect(rows(page).first()).toBeVisible();
	await page.locator("#open-files").setInputFiles(madeUp("c4/Data/MyPatch2.pak"));
	await expect(page.locator(".titlebar h1")).toHaveText("Data + MyPatch2.pak");
	await choose(page, "Sky.tex");
	await expect(verdict(page)).toHaveText("The engine loads it from MyPatch2.pak.");
});

test("an unreadable file is explained, and the others still open", async ({ page }) => {
	const whole = readFileSync(madeUp("modded/Runtime/chunk0.rpkg"));
	const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
	await page.goto("./");
	await page
		.locator("#open-files")
		.setInputFiles([file("chunk0.rpkg", whole), file("chunk1.rpkg", whole.subarray(0, -9))]);
	await expect(page.locator(".notice")).toContainText(/chunk1\.rpkg.*cut short.*Download or copy/);
	await expect(column(page, "source").first()).toHaveText("chunk0.rpkg");
});

test("the table sorts, filters by package, and works by keyboard", async ({ page }) => {
	await openSample(page, "modded");
	await page.getByRole("columnheader", { name: "ID" }).click();
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	const ids = await column(page, "id").allTextContents();
	expect(ids).toEqual(ids.toSorted());
	await page.locator("#grid").press("End");
	await expect(page.locator("#detail .name")).toHaveText((await column(page, "id").last().textContent()) ?? "?");
	await page.locator("#tree button[value='chunk0patch100.rpkg']").click();
	await expect
		.poll(async () => new Set(await column(page, "state").allTextContents()))
		.toEqual(new Set(["overridden"]));
	await page.locator("#close").click();
	await expect(page.locator("#welcome")).toBeVisible();
});

test("no request carries a file's name or bytes", async ({ page, context, baseURL }) => {
	const requests: string[] = [];
	context.on("request", (request) =>
		requests.push(`${request.method()} ${request.url()} ${request.postData() ?? ""}`.trim()),
	);
	await openFolder(page, realOr("hitman2-mod", "mod"));
	await choose(page, "0025D02D029F52F9");
	// The real resource is a sound, and the made-up one is text.
	await expect(page.locator("#detail").locator("pre, [data-sound=ready]").first()).toBeVisible();
	// Each request is a bare GET of one of the site's own files, the worker's fetch of the module among them.
	const own =
		/^GET (|icon[\w-]*\.\w+|sw\.js|manifest\.webmanifest|assets\/[\w-]+-\w{8}\.\w+(\?now)?|((hash|playground|docs)\/[\w/-]*))$/;
	expect(requests.filter((request) => !own.test(request.replace(baseURL ?? "", "")))).toEqual([]);
	expect(requests.join()).toContain(".wasm");
});

test("a narrow table shows the IDs that it is sorted by", async ({ page }) => {
	await page.setViewportSize({ width: 1200, height: 650 });
	await openSample(page, "modded");
	await expect(column(page, "id").first()).toBeHidden();
	await page.locator("#grid [role=columnheader][data-column=id]").click();
	await expect(column(page, "id").first()).toBeVisible();
	await expect(column(page, "name").first()).toBeVisible();
});

test("the viewer is the main pane once a resource is chosen, and the panes keep their widths @manual", async ({
	page,
}) => {
	await page.setViewportSize({ width: 1366, height: 768 });
	const box = async (selector: string) => (await page.locator(selector).boundingBox()) ?? { x: 0, y: 0, width: 0 };
	const showScene = async () => {
		await page.goto("./");
		await page.getByRole("button", { name: "Modders" }).click();
		await page.locator("#outline [role=row]", { hasText: "Door_03" }).click();
		await expect(page.locator("#viewer .fields")).toBeVisible();
	};
	await showScene();
	await illustrate(page, "explorer");
	const [list, tree, fields] = [await box("#pane-list"), await box("#outline"), await box("#viewer .fields")];
	expect((await box("#pane-detail")).width).toBeGreaterThan(2 * list.width);
	expect(fields.x).toBeGreaterThan(tree.x + tree.width);
	await page.getByRole("separator", { name: "Resize the list" }).press("ArrowRight");
	await showScene();
	expect((await box("#pane-list")).width).toBeCloseTo(list.width + 40, -1);
});
