import type { Page } from "@playwright/test";
import { loadNames, rowSelector, timed, wasmMemory, withInstallOpen } from "./explorer.ts";
import { repeat, type Subject } from "./subject.ts";

const searches = ["r", "rusty", "rusty lantern harbour", "TEXD", "00ab12", "no such thing"];
const columns = ["name", "id", "size", "type", "source", "state"];

/** Each kind of action in the open install with its names, by its slowest case. */
export const actions: Subject = async (browser, plan) => {
	const runs = await repeat(plan, () =>
		withInstallOpen(browser, plan, async (page) => {
			const opening = await page.evaluate(() => Number(probe.firstRowAt) - Number(probe.chosenAt));
			await loadNames(page, plan);
			await page.evaluate(() => probe.settled());
			const times = { search: await search(page), sort: await sort(page), whatIf: await whatIf(page) };
			return { opening, ...times, edit: await edit(page) };
		}),
	);
	const baseline = { name: "opening the install", samples: runs.map((run) => run.opening) };
	const works = { search: "search", sort: "sort", whatIf: "what-if", edit: "Build edit" } as const;
	return Object.entries(works).map(([kind, work]) => ({
		work: `Browser: the slowest ${work}`,
		unit: "ms",
		samples: runs.map((run) => Math.max(...run[kind as keyof typeof works])),
		baseline,
		atMost: 0.2,
	}));
};

async function inTurn<T>(page: Page, cases: T[], act: (each: T) => Promise<unknown>): Promise<number[]> {
	const times: number[] = [];
	for (const each of cases) times.push(await timed(page, () => act(each)));
	return times;
}

const search = (page: Page) => inTurn(page, [...searches, ""], (text) => page.locator("#search").fill(text));

const sort = (page: Page) =>
	inTurn(page, columns, (column) => page.locator(`#grid [role=columnheader][data-column=${column}]`).click());

async function whatIf(page: Page): Promise<number[]> {
	await timed(page, () => page.locator("#tab-mods").click());
	return inTurn(page, [29, 0, 29, 0], (mod) => page.locator("#mod-list .head [data-slot=on]").nth(mod).click());
}

async function edit(page: Page): Promise<number[]> {
	await timed(page, () => page.locator("#tab-resources").click());
	const ids = await Promise.all(
		[0, 1].map((row) => page.locator(`${rowSelector} [data-slot=id]`).nth(row).innerText()),
	);
	await timed(page, () => page.locator(rowSelector).nth(3).click());
	const times = [await timed(page, () => page.locator("#pick-chosen").click())];
	for (const id of ids) {
		await page.locator("#build-deletion").fill(id);
		times.push(await timed(page, () => page.locator("#build-delete").click()));
	}
	return times;
}

/** The memory after the list has been replaced three times. */
export const reloading: Subject = async (browser, plan) => {
	const [first, last] = await withInstallOpen(browser, plan, async (page) => {
		await loadNames(page, plan);
		await search(page);
		const first = await wasmMemory(page);
		for (let again = 0; again < 3; again++) {
			await page.locator("#open-files").setInputFiles(plan.install.list);
			await timed(page, () => page.getByRole("button", { name: "Replace it" }).click());
		}
		return [first, await wasmMemory(page)] as const;
	});
	const baseline = { name: "after the first", samples: [first] };
	return [
		{
			work: "Browser: memory after loading the list again, three times",
			unit: "bytes",
			samples: [last],
			baseline,
			atMost: 1.1,
		},
	];
};
