import { loadNames, rowSelector, wasmMemory, withInstallOpen } from "./explorer.ts";
import { repeat, type Subject, tableBytes } from "./subject.ts";

/** The memory with every name loaded, after asking what uses a resource. */
export const names: Subject = async (browser, plan) => {
	const samples = await repeat(plan, () =>
		withInstallOpen(browser, plan, async (page) => {
			await loadNames(page, plan);
			await page.locator(rowSelector).first().click();
			await page.locator("#detail [data-slot=usedBy] [data-slot=total]:not(:empty)").waitFor({ state: "attached" });
			await page.evaluate(() => probe.settled());
			return wasmMemory(page);
		}),
	);
	const baseline = { name: "the tables and the list", samples: [tableBytes(plan.install) + plan.install.listBytes] };
	return [{ work: "Browser: memory with names and reverse references", unit: "bytes", samples, baseline, atMost: 1.8 }];
};
