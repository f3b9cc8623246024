// Whatever the user did on the way, the page shows what opening the same inputs afresh would.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import type { Page } from "@playwright/test";
import { addDeletion } from "./making.ts";
import { losses, modRow } from "./mods-tab.ts";
import { drop, expect, madeUp, rows, test } from "./site.ts";

/** The Lehmer generator. */
function seeded(seed: number) {
	let state = seed;
	return <T>(choices: T[]): T => {
		state = (state * 48271) % 2147483647;
		return choices[state % choices.length] as T;
	};
}

/** What the user has asked for and not taken back. */
interface Wanted {
	inputs: string[];
	off: string[];
	/** What was added to the project, in order. */
	additions: ((page: Page) => Promise<void>)[];
}

async function settle(page: Page) {
	await expect(page.locator("#jobs > *")).toHaveCount(0);
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await expect(page.locator("#check-strip")).not.toContainText("Checking");
}

async function dropAndWait(page: Page, path: string) {
	await drop(page, path);
	await settle(page);
}

async function toggle(page: Page, source: string, on: boolean) {
	await page.locator("#tab-mods").click();
	await modRow(page, source).getByRole("switch").setChecked(on);
	await expect(modRow(page, source).getByText("switched it off")).toHaveCount(on ? 0 : 1);
}

/** The receipt is named after the project's ID, which is random. */
const textOf = async (page: Page, place: string) =>
	(await page.locator(place).allInnerTexts()).map((text) => text.replace(/\S+\.packice\.json/, "the receipt"));

const shown: [tab: string, place: string][] = [
	["resources", ".titlebar, #check-strip, #tree, #row-count, #grid"],
	["check", "#panel-check"],
	["mods", "#panel-mods"],
	["build", "#panel-build"],
];

for (const seed of [1, 20261225, 987654321]) {
	test(`a random history, seed ${seed}`, async ({ page, browser, baseURL }, info) => {
		test.slow();
		const pick = seeded(seed);
		const file = (path: string, text: string) => {
			mkdirSync(info.outputPath(path, ".."), { recursive: true });
			writeFileSync(info.outputPath(path), text);
			return info.outputPath(path.includes("/") ? `${path}/..` : path);
		};
		const photo = file("photo.jpg", "\0\0");
		const folders = [file("1/mine/00A2D1CF915BA8CE.GFXI", "one"), file("2/mine/00000000000000AA.JSON", "{}")];
		copyFileSync(madeUp("modded/Runtime/chunk0patch100.rpkg"), info.outputPath("chunk0patch7.rpkg"));
		const games = [madeUp("modded"), madeUp("updated")];
		const mods = [madeUp("mod.zip"), info.outputPath("chunk0patch7.rpkg")];
		const wanted: Wanted = { inputs: [madeUp("modded")], off: [], additions: [] };
		const offByGame = new Map<string | undefined, string[]>();
		let links = 0;
		const add = (addition: (page: Page) => Promise<void>) => {
			wanted.additions.push(addition);
			return addition(page);
		};

		const actions = {
			async game() {
				const game = pick(games);
				// Each game keeps its own switches.
				offByGame.set(wanted.inputs[0], wanted.off);
				wanted.off = offByGame.get(game) ?? [];
				wanted.inputs[0] = game;
				await dropAndWait(page, game);
			},
			async mod() {
				const mod = pick(mods);
				wanted.inputs = [...wanted.inputs.filter((input) => input !== mod), mod];
				await dropAndWait(page, mod);
			},
			async remove() {
				const [mod] = wanted.inputs.splice(1, 1);
				if (!mod) return;
				await page.locator("#inputs summary").click();
				await page.getByRole("button", { name: `Remove ${basename(mod)}` }).click();
				await page.locator("#inputs summary").click();
			},
			refused: () => dropAndWait(page, photo),
			async whatIf() {
				const source = pick(["chunk0patch100.rpkg", "chunk0patch200.rpkg"]);
				const on = wanted.off.includes(source);
				wanted.off = on ? wanted.off.filter((other) => other !== source) : [...wanted.off, source];
				await toggle(page, source, on);
			},
			async folder() {
				const folder = pick(folders);
				await add((page) => dropAndWait(page, folder));
			},
			async deletion() {
				const id = pick(["007C2FAF31687669", "00000000000000BB"]);
				await add((page) => addDeletion(page, id));
			},
			async link() {
				await page.locator("#tab-mods").click();
				await losses(page).locator("button[data-slot=name]").first().click();
				links++;
			},
			async back() {
				if (links === 0) return;
				links--;
				await page.goBack();
			},
		};

		await page.goto("./");
		await dropAndWait(page, madeUp("modded"));
		for (let step = 0; step < 20; step++) {
			const name = pick(Object.keys(actions) as (keyof typeof actions)[]);
			// With a mod switched off there may be no contest to follow.
			if (name !== "link" || wanted.off.length === 0) await test.step(name, actions[name]);
			await settle(page);
		}

		const fresh = await (await browser.newContext({ baseURL, viewport: page.viewportSize() })).newPage();
		await fresh.goto("./");
		for (const input of wanted.inputs) await dropAndWait(fresh, input);
		for (const source of wanted.off) await toggle(fresh, source, false);
		for (const addition of wanted.additions) await addition(fresh);
		await fresh.locator("#tab-resources").click();
		await fresh.locator("#search").fill(await page.locator("#search").inputValue());
		await page
			.locator(".notice [data-slot=dismiss]")
			.evaluateAll((all: HTMLElement[]) => all.map((each) => each.click()));
		await fresh
			.locator(".notice [data-slot=dismiss]")
			.evaluateAll((all: HTMLElement[]) => all.map((each) => each.click()));
		for (const [tab, place] of shown) {
			for (const each of [page, fresh]) await each.locator(`#tab-${tab}`).click();
			for (const each of [page, fresh]) await settle(each);
			// Fewer rows fit once a resource is chosen, so both pages must have one.
			if (tab === "resources") for (const each of [page, fresh]) await rows(each).first().click();
			await expect(async () => {
				expect(await textOf(page, place)).toEqual(await textOf(fresh, place));
			}).toPass({ timeout: 20_000 });
		}
		await page.locator("#tab-resources").click();
		await expect(rows(page).first()).toBeVisible();
		await fresh.context().close();
	});
}
