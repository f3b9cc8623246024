import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { expect, give, saveWith, test } from "./site.ts";

const player = "[assembly:/images/sprites/player.jpg].pc_jpeg";

test.beforeEach(({ page }) => page.goto("hash/"));

test("the RRID and its steps follow the typing, the rule and the number of paths", async ({ page, context }) => {
	await page.locator("#hash-input").pressSequentially(`"${player.toUpperCase()}"`);
	await expect(page.locator(".rrid")).toHaveText("0056778EFC29F027");
	await expect(page.locator("#working .hashed")).toHaveText(player);
	await expect(page.locator(".digest [data-role=kept]")).toHaveText(["56", "77", "8E", "FC", "29", "F0", "27"]);
	await expect(page.locator("#others li", { hasText: "this one" })).toContainText("Hitman, PC");

	// A game's rule is applied, and nesting is drawn.
	await page.locator("#hash-input").fill("[modules:/zclischaracter.class].pc_entitytype");
	await page.getByLabel("Hash for").selectOption("first-light pc");
	await expect(page.locator(".rrid")).toHaveText("01359368C368CDEB");
	await page.locator("#hash-input").fill("[[assembly:/a.jpg](small).png].pc_gif");
	await expect(page.locator(".nest .nest [data-label=parameter]")).toHaveText("small");

	// A malformed path is hashed, and its mistake marked.
	await page.locator("#hash-input").fill("hello world");
	await page.getByLabel("Hash for").selectOption("");
	await expect(page.locator(".rrid")).toHaveText("00B63BBBE01EEED0");
	await expect(page.locator("#working mark")).toHaveText("h");
	await expect(page.locator("#working .warning")).toContainText("Not a Resource ID");

	// Many paths are listed and copied.
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.getByLabel("Hash for").selectOption("auto");
	await page.locator("#hash-input").fill(`${player}\n\nm_mTransform\n95916441`);
	await expect(page.locator("#hash-lines .copy")).toHaveText(["0056778EFC29F027", "113D1A0B", "95916441"]);
	await expect(page.locator("#hash-lines li").last()).toContainText("m_eidParent");
	await page.locator("#copy-all").click();
	await expect(page.locator("#toast")).toHaveText("Copied the hash list");
	expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`0056778EFC29F027.UNKN,${player}`);
});

test("typed lines are saved as a hash list and as CSV, and both are looked up again", async ({ page }) => {
	const crate = "[assembly:/a.prim].pc_prim";
	await page.locator("#hash-input").fill(`${crate}\n00AAAAAAAAAAAAAA.TEMP,=a door\n24338303996784679.GFXI`);
	const card = page.locator("#hash-lines");
	await expect(card.locator("[data-slot=lookup]")).toHaveText(["", "hint", "not found"]);
	await expect(card).toContainText("Looked up 2 RRIDs: 0 found, 1 with only a hint, 1 not found.");
	const saved = async (within: string, name: string) =>
		readFileSync(await saveWith(page, page.locator(within).getByRole("button", { name })), "utf8");
	const list = `0060F7B9E1454EBD.PRIM,${crate}\n00AAAAAAAAAAAAAA.TEMP,hint: =a door\n0056778EFC29F027.GFXI,\n`;
	expect(await saved("#hash-lines", "Save as a hash list")).toBe(list);
	const table = await saved("#hash-lines", "Save as CSV");
	expect(table).toContain("\ufeffid,type,path,hint,status\r\n");
	expect(table).toContain("0x00AAAAAAAAAAAAAA,TEMP,,'=a door,only a hint\r\n");

	for (const [name, text] of Object.entries({ "hashes.csv": table, "hashes.txt": list })) {
		await give(page, name, text);
		await expect(page.locator("#bulk .verdict")).toHaveText(`3 lines from ${name}`);
		await expect(page.locator("#bulk")).toContainText("Looked up 3 RRIDs: 1 found, 1 with only a hint, 1 not found.");
		expect(await saved("#bulk", "Save as a hash list")).toBe(list);
	}
	expect(await saved("#bulk", "Save as CSV")).toContain(`0x0060F7B9E1454EBD,PRIM,${crate},,found\r\n`);
});

test("the text outlasts a reload, a visit to Docs, and a link", async ({ page }) => {
	const input = page.locator("#hash-input");
	await input.pressSequentially("[a:/b");
	await page.reload();
	await expect(input).toHaveValue("[a:/b");
	await page.goto("docs/");
	await page.goto("hash/");
	await expect(input).toHaveValue("[a:/b");
	await page.goto("hash/#v=1&text=linked&end");
	await expect(input).toHaveValue("linked");
	await input.fill("linked and edited");
	await page.goBack();
	await expect(input).toHaveValue("[a:/b");
});

test("the last keystroke outlasts a slow reload, during which the address catches up", async ({ page }) => {
	await page.goto("hash/");
	await page.locator("#hash-input").fill("first");
	await expect(page).toHaveURL(/first/);
	await page.route("**/hash/", async (route) => {
		await expect.poll(() => page.url()).toContain("second");
		await route.continue();
	});
	await page.locator("#hash-input").fill("second");
	await page.reload();
	await expect(page.locator("#hash-input")).toHaveValue("second");
});

test("a path with no platform tag leads with the games' IDs, unless a link chose it as typed", async ({
	page,
	context,
}) => {
	await context.grantPermissions(["clipboard-read", "clipboard-write"]);
	await page.locator("#hash-input").fill("[modules:/zclischaracter.class].entitytype");
	await expect(page.locator(".leading > div")).toContainText(["First Light, PC", "Hitman, PC"]);
	await expect(page.locator(".rrid").first()).toHaveText("01359368C368CDEB");
	await page.locator(".leading [data-slot=decimal]").first().click();
	expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(String(0x01359368c368cdebn));
	await expect(page).toHaveURL(/rule=auto/);
	await page.goto("hash/#v=1&text=[modules:/zclischaracter.class].entitytype&end");
	await expect(page.locator(".rrid")).toHaveText(["00359368C368CDEB"]);
});

test("a name gives its CRC-32s, and a CRC-32 its name from a remembered list", async ({ page }) => {
	await page.locator("#hash-input").fill("m_fKettle");
	const crc = (text: string) => crc32(text).toString(16).toUpperCase().padStart(8, "0");
	await expect(page.locator("#keys [data-slot=hex]")).toHaveText([crc("m_fKettle"), crc("M_FKETTLE")]);
	await page.locator("#hash-input").fill(String(crc32("m_fKettle")));
	await expect(page.locator("#keys")).toContainText("No list is loaded");
	const buffer = Buffer.from("m_fKettle\nm_fPan\nm_fPot\n");
	await page.locator("#open-key-names").setInputFiles({ name: "properties.txt", mimeType: "text/plain", buffer });
	await expect(page.locator("#keys [data-slot=name]")).toHaveText(["m_fKettle"]);
	await page.reload();
	await page.locator("#hash-input").fill(`0x${crc("m_fPan")}`);
	await expect(page.locator("#keys [data-slot=name]")).toHaveText(["m_fPan"]);
});
