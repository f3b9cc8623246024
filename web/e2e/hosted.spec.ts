// A site that was built with lists of names.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testUnderBasePath as test } from "./plain-host.ts";
import { expect, madeUp, openFolder, reload, rows } from "./site.ts";

const path = "[assembly:/a.prim].pc_prim";

function buildWith(lists: string): Map<string, Buffer> {
	const site = join(mkdtempSync(madeUp("hosted-")), "site");
	execFileSync("go", ["run", "./build", "-out", site, "-lists", lists], { cwd: join(import.meta.dirname, "../..") });
	const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
	const paths = files.map((entry) => join(entry.parentPath, entry.name));
	return new Map(paths.map((file) => [file.slice(site.length + 1).replaceAll("\\", "/"), readFileSync(file)]));
}

function madeUpLists(version: number): string {
	const folder = mkdtempSync(madeUp("lists-"));
	const lines = `# CurrentVersion=${version}\n0060F7B9E1454EBD.PRIM,${path}\n00000000000000B0.TEXT,edition ${version}\n`;
	writeFileSync(join(folder, "hitman.txt"), lines);
	writeFileSync(join(folder, "first-light.txt"), "01AAAAAAAAAAAAAA.TEMP,a car\n");
	writeFileSync(join(folder, "properties.txt"), "m_fKettle\nm_fPan\nm_fPot\n");
	return folder;
}

test("a visitor gets names in one click, and is told of newer ones", async ({ page, host }) => {
	test.slow();
	const deploy = (lists: string) => {
		for (const [file, content] of buildWith(lists)) host.files.set(file, content);
	};
	const real = process.env.PACKICE_REAL_FILES;
	deploy(real ? join(real, "names") : madeUpLists(1));
	await openFolder(page, madeUp("textured"));
	await page.locator("#hosted-lists summary").click();
	await expect(page.locator("#hosted-lists")).toContainText(/Hitman's hash list, version \w+\. Licence: MIT/);
	await expect(page.locator("#hosted-lists")).not.toContainText("First Light");
	await page.getByRole("button", { name: "Get names for Hitman 3" }).click();
	await expect(page.locator("#names-status")).toContainText(real ? /\d{3},\d{3} names/ : "2 names");
	await expect(page.locator("#forget-labels")).toHaveAttribute("title", real ? /ZHMTypes/ : /properties.txt/);
	await expect(page.locator("#names")).toHaveAttribute("data-remembered");
	await expect(page.locator("#hosted-lists")).toBeEmpty();

	deploy(madeUpLists(2));
	await reload(page);
	await openFolder(page, madeUp("textured"));
	await expect(page.locator("#hosted-lists")).toContainText("This site has newer names.");
	const [part = ""] = [...host.files.keys()].filter((file) => file.startsWith("lists/hitman-")).slice(-1);
	host.redirects.set(part, "gone");
	await page.getByRole("button", { name: "Update them" }).click();
	await expect(page.locator("#notices")).toContainText("hitman.txt: it could not be downloaded");
	host.redirects.clear();
	await page.getByRole("button", { name: "Update them" }).click();
	await expect(rows(page).first()).toContainText("edition 2");
	await expect(page.locator("#hosted-lists")).toBeEmpty();

	await page.goto("hash/");
	await page.locator("#hash-input").fill("0060F7B9E1454EBD");
	await expect(page.locator("#hash-lines")).toContainText(path);
	await page.getByRole("button", { name: "Get names for 007 First Light" }).click();
	await expect(page.locator("#names[data-remembered] #names-status")).toContainText("3 names");
	await reload(page);
	await page.locator("#hash-input").fill("0060F7B9E1454EBD\n01AAAAAAAAAAAAAA");
	await expect(page.locator("#hash-lines li")).toContainText([path, "a car"]);
});
