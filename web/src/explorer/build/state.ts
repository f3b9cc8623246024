import type { DraftStep, Form } from "../../core/api.gen.ts";

export interface BuildState {
	/** The steps that Go has accepted, from which a new worker is brought to the same state. */
	steps: DraftStep[];
	savedSteps: DraftStep[];
	itemSearch: string;
	/** How often "Show more" has been pressed under the list. */
	furtherItems: number;
	form: Form;
	/** References that are typed and not yet applied, by resource. */
	references: Record<string, string>;
}

export const buildState = (): BuildState => ({
	steps: [],
	savedSteps: [],
	itemSearch: "",
	furtherItems: 0,
	form: { partition: "", number: 0, base: false, version: 0, layout: "" },
	references: {},
});
