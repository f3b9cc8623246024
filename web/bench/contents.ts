import type { Browser, Page } from "@playwright/test";
import { rowSelector } from "./explorer.ts";
import { type Plan, repeat, type Subject } from "./subject.ts";

/** A texture and a blueprint that core/internal/bench wrote, each from the click on its row. */
export const contents: Subject = async (browser, plan) => {
	const baselines = await browser.newPage();
	await baselines.goto(`${plan.site}/bench/`);
	await baselines.addScriptTag({ url: "wasm_exec.js" });
	await baselines.evaluate(startBaseline);
	const runs = await repeat(plan, async () => ({
		picture: await timeChoosing(browser, plan, "0000000000000002", '#viewer canvas[data-painted="2048x2048"]'),
		png: await baselines.evaluate(timePNG),
		tree: await timeChoosing(browser, plan, "0000000000000004", "#outline [aria-level]"),
		md5: await baselines.evaluate(timeHashing),
	}));
	await baselines.close();
	return [
		{
			work: "Browser: a 2048² texture, click to picture",
			unit: "ms",
			samples: runs.map((run) => run.picture),
			baseline: { name: "createImageBitmap of its PNG", samples: runs.map((run) => run.png) },
			atMost: 3,
		},
		{
			work: "Browser: 13,390 entities, to the first rows",
			unit: "ms",
			samples: runs.map((run) => run.tree),
			baseline: { name: "MD5 in wasm", samples: runs.map((run) => run.md5) },
			atMost: 10,
		},
	];
};

/** Each run has a new page, in which only one small resource has been looked at. */
async function timeChoosing(browser: Browser, plan: Plan, id: string, shown: string): Promise<number> {
	const page = await browser.newPage({ serviceWorkers: "block" });
	await page.goto(plan.site);
	const buffer = await (await page.request.get(`${plan.site}/bench/chunk0.rpkg`)).body();
	await page.locator("#open-files").setInputFiles({ name: "chunk0.rpkg", mimeType: "", buffer });
	await row(page, "0000000000000001").click();
	await page.locator("#viewer pre").waitFor();
	const timing = await page.evaluateHandle(timeToShow, shown);
	await row(page, id).click();
	const milliseconds = await timing.evaluate(({ done }) => done);
	await page.close();
	return milliseconds;
}

const row = (page: Page, id: string) => page.locator(rowSelector, { hasText: id });

// The rest runs in a page.

export function timeToShow(selector: string): { done: Promise<number> } {
	const done = new Promise<number>((resolve) => {
		let clickedAt = 0;
		for (const type of ["pointerdown", "change"]) addEventListener(type, () => (clickedAt ||= performance.now()), true);
		const watcher = new MutationObserver(
			() => document.querySelector(selector) && resolve(performance.now() - clickedAt),
		);
		watcher.observe(document, { childList: true, subtree: true, attributes: true });
	});
	return { done };
}

async function timePNG(): Promise<number> {
	const file = new Blob([await (await fetch("texture.png")).arrayBuffer()]);
	const start = performance.now();
	await createImageBitmap(file);
	return performance.now() - start;
}

export async function startBaseline(): Promise<void> {
	const go = new (Reflect.get(globalThis, "Go"))();
	const { instance } = await WebAssembly.instantiateStreaming(fetch("bench.wasm"), go.importObject);
	go.run(instance);
}

/** The first passes are what makes the browser optimise it. */
async function timeHashing(): Promise<number> {
	const blueprint = new Uint8Array(await (await fetch("blueprint")).arrayBuffer());
	const pass: (bytes: Uint8Array) => number = Reflect.get(globalThis, "timeMD5");
	pass(blueprint);
	pass(blueprint);
	return pass(blueprint);
}
