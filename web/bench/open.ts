import { wasmMemory, withInstallOpen } from "./explorer.ts";
import { timeReading } from "./reading.ts";
import { repeat, type Subject, tableBytes } from "./subject.ts";

/** The time to the first rows, and the memory that it took. */
export const open: Subject = async (browser, plan) => {
	const runs = await repeat(plan, async () => ({
		reading: await timeReading(browser, plan.install.runtime, { suffix: ".rpkg", heads: plan.install.tables }),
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
