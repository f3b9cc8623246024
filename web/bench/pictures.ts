import type { Browser } from "@playwright/test";
import { rowSelector } from "./explorer.ts";
import { type Plan, repeat, type Subject } from "./subject.ts";

/** The row of core/internal/bench whose samples build/bench puts in the baseline. */
const native = "Native: a 2048² PNG to a BC7 texture, every core";

/** A PNG that is dropped on the texture that core/internal/bench wrote. */
export const pictures: Subject = async (browser, plan) => {
	const runs = await repeat(plan, () => timeReplacing(browser, plan));
	const samples = (name: keyof Times) => runs.map((run) => run[name]);
	return [
		{
			work: "Browser: a 2048² PNG, from the drop to its preview",
			unit: "ms",
			samples: samples("preview"),
			baseline: { name: "createImageBitmap of it", samples: samples("decoding") },
			atMost: 3,
		},
		{
			work: "Browser: the same, to the finished texture",
			unit: "ms",
			samples: samples("finished"),
			baseline: { name: native, samples: [] },
			atMost: 4,
		},
		{
			work: "Browser: longest main-thread task meanwhile (0 if under 50 ms)",
			unit: "ms",
			samples: samples("longestTask"),
			atMost: 50,
		},
	];
};

type Times = Record<"decoding" | "preview" | "finished" | "longestTask", number>;

/** Each run has a new page, so the time includes fetching and starting the encoders. */
async function timeReplacing(browser: Browser, plan: Plan): Promise<Times> {
	const page = await browser.newPage({ serviceWorkers: "block" });
	await page.goto(plan.site);
	const buffer = await (await page.request.get(`${plan.site}/bench/chunk0.rpkg`)).body();
	await page.locator("#open-files").setInputFiles({ name: "chunk0.rpkg", mimeType: "", buffer });
	await page.locator(rowSelector, { hasText: "0000000000000002" }).click();
	const stage = page.locator("#viewer .stage", { has: page.locator('[data-painted="2048x2048"]') });
	await stage.scrollIntoViewIfNeeded();
	const times = await stage.evaluate(dropAndTime);
	await page.close();
	return times;
}

/** This runs in the page. */
async function dropAndTime(stage: HTMLElement): Promise<Times> {
	const file = new File([await (await fetch("bench/new.png")).arrayBuffer()], "new.png", { type: "image/png" });
	let start = performance.now();
	await createImageBitmap(file);
	const decoding = performance.now() - start;
	let longestTask = 0;
	new PerformanceObserver((tasks) => {
		longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
	}).observe({ type: "longtask" });
	const until = (selector: string) =>
		new Promise<number>((resolve) => {
			const look = () => document.querySelector(`#picture-change${selector}`) && resolve(performance.now() - start);
			new MutationObserver(look).observe(document, { childList: true, subtree: true, attributes: true });
		});
	const previewing = until(":has([data-slot=older][data-painted]) [data-slot=newer][data-painted]");
	const finishing = until(" [data-slot=revert]:not([hidden])");
	const dataTransfer = new DataTransfer();
	dataTransfer.items.add(file);
	const { x, y } = stage.getBoundingClientRect();
	start = performance.now();
	stage.dispatchEvent(new DragEvent("drop", { dataTransfer, clientX: x + 20, clientY: y + 20, bubbles: true }));
	const [preview, finished] = await Promise.all([previewing, finishing]);
	await until(" [data-finished]");
	return { decoding, preview, finished, longestTask };
}
