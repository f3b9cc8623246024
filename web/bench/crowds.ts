// Folders of very many small things, and a comparison of two installs.
import type { Page } from "@playwright/test";
import { timeToShow } from "./contents.ts";
import { timed, withFolderOpen, withPage } from "./explorer.ts";
import { timeReading } from "./reading.ts";
import { type Row, repeat, type Subject } from "./subject.ts";

const row = (work: string, samples: number[], name: string, against: number[], atMost: number): Row => ({
	work: `Browser: ${work}`,
	unit: "ms",
	samples,
	baseline: { name, samples: against },
	atMost,
});

/** The last source wins the most, so switching it off leaves the most new pairs. */
async function timeConflicts(page: Page) {
	const opening = await page.evaluate(() => Number(probe.firstRowAt) - Number(probe.chosenAt));
	const timing = await page.evaluateHandle(timeToShow, "#mod-list > *");
	const whole = await timed(page, () => page.locator("#tab-mods").click());
	const last = page.locator("#mod-list .head [data-slot=on]").last();
	const switching = Math.max(await timed(page, () => last.click()), await timed(page, () => last.click()));
	return { opening, firstRows: await timing.evaluate(({ done }) => done), whole, switching };
}

export const conflicts: Subject = async (browser, plan) => {
	const runsOf = (folder: string) => repeat(plan, () => withFolderOpen(browser, plan, folder, timeConflicts));
	const [mods, c4] = [await runsOf(plan.crowds.mods), await runsOf(plan.crowds.data)];
	const of = (runs: typeof mods, time: keyof (typeof mods)[0]) => runs.map((run) => run[time]);
	return [
		row("a what-if among 600 mods", of(mods, "switching"), "the first Mods", of(mods, "whole"), 0.1),
		row("a what-if among 20,000 C4 files", of(c4, "switching"), "the first Mods", of(c4, "whole"), 0.1),
		row("their Mods, to the first rows", of(c4, "firstRows"), "opening them", of(c4, "opening"), 1),
	];
};

export const comparing: Subject = async (browser, plan) => {
	const { compared, comparedBytes } = plan.crowds;
	const runs = await repeat(plan, async () => ({
		reading: await timeReading(browser, compared, { suffix: ".rpkg", total: 2 * comparedBytes }),
		comparing: await withFolderOpen(browser, plan, compared, async (page) => {
			await page.locator("#tab-compare").click();
			const time = await timed(page, () => page.locator("#compare-folder").setInputFiles(compared));
			await page.locator("#comparison", { hasText: "No resource differs." }).waitFor();
			return time;
		}),
	}));
	const [times, reading] = [runs.map((run) => run.comparing), runs.map((run) => run.reading)];
	return [row("comparing two installs", times, "reading their bytes in a worker", reading, 1.5)];
};

export const planning: Subject = async (browser, plan) => {
	const { extracted } = plan.crowds;
	const runs = await repeat(plan, async () => ({
		reading: await timeReading(browser, extracted, { suffix: ".meta" }),
		...(await withPage(browser, plan, async (page) => {
			await page.getByRole("button", { name: "build a package" }).click();
			const timing = await page.evaluateHandle(timeToShow, "#build-save:not([hidden], :empty)");
			await page.locator("#open-folder").setInputFiles(extracted);
			const planning = await timing.evaluate(({ done }) => done);
			return { planning, stall: await page.evaluate(() => probe.longestTask) };
		})),
	}));
	const [times, reading] = [runs.map((run) => run.planning), runs.map((run) => run.reading)];
	return [
		row("planning a folder of 20,000 resources", times, "reading its side files in a worker", reading, 1.5),
		{ work: "Browser: its longest main-thread task", unit: "ms", samples: runs.map((run) => run.stall), atMost: 50 },
	];
};
