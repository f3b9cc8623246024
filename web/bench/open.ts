import type { Browser } from "@playwright/test";
import { wasmMemory, withInstallOpen } from "./explorer.ts";
import { type Install, repeat, type Subject, tableBytes } from "./subject.ts";

/** The time to the first rows, and the memory that it took. */
export const open: Subject = async (browser, plan) => {
	const runs = await repeat(plan, async () => ({
		reading: await timeReadingTables(browser, plan.install),
		...(await withInstallOpen(browser, plan, async (page) => ({
			opening: await page.evaluate(() => Number(probe.firstRowAt) - Number(probe.chosenAt)),
			memory: await wasmMemory(page),
		}))),
	}));
	return [
		{
			work: "Browser: open, to the first rows",
			unit: "ms",
			samples: runs.map((run) => run.opening),
			baseline: { name: "reading the tables in a worker", samples: runs.map((run) => run.reading) },
			atMost: 3,
		},
		{
			work: "Browser: memory when open",
			unit: "bytes",
			samples: runs.map((run) => run.memory),
			baseline: { name: "the tables", samples: [tableBytes(plan.install)] },
			atMost: 2.2,
		},
	];
};

const readingWorker = `onmessage = ({ data: tables }) => {
	const start = performance.now();
	for (const table of tables) new FileReaderSync().readAsArrayBuffer(table);
	postMessage(performance.now() - start);
}`;

// On a blank page, since the site's policy forbids a worker made from text.
async function timeReadingTables(browser: Browser, { runtime, tables }: Install): Promise<number> {
	const page = await browser.newPage();
	try {
		await page.setContent("<input type=file webkitdirectory>");
		const input = page.locator("input");
		await input.setInputFiles(runtime);
		return await input.evaluate(
			({ files }: HTMLInputElement, { tables, readingWorker }) =>
				new Promise<number>((resolve, reject) => {
					const worker = new Worker(URL.createObjectURL(new Blob([readingWorker])));
					worker.onmessage = ({ data }: MessageEvent<number>) => resolve(data);
					worker.onerror = ({ message }) => reject(new Error(message));
					const packages = [...(files ?? [])].filter((file) => file.name in tables);
					worker.postMessage(packages.map((file) => file.slice(0, tables[file.name])));
				}),
			{ tables, readingWorker },
		);
	} finally {
		await page.close();
	}
}
