import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Dark differs from light only in its colours, so it needs only the rules that look at those. */
const colourRules = { type: "rule" as const, values: ["color-contrast", "link-in-text-block"] };

/** Fails on anything serious that axe finds, in light or dark. */
export async function expectAccessible(page: Page) {
	for (const colorScheme of ["light", "dark"] as const) {
		await page.emulateMedia({ colorScheme });
		const { violations } = await new AxeBuilder({ page })
			.setLegacyMode()
			// Describing every element that passes takes longer than checking it.
			.options({ resultTypes: ["violations"], ...(colorScheme === "dark" && { runOnly: colourRules }) })
			.analyze();
		const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
		expect(
			serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
		).toEqual([]);
	}
}
