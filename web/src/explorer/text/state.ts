import type { TextQuery, TextReport, TextRow } from "../../core/api.gen.ts";

export interface TextState {
	textQuery: TextQuery;
	/** The line in the editor, unless a report covers it. */
	line: TextRow | undefined;
	/** Accepting what the report offers runs goOn. */
	textReport: (TextReport & { goOn(): Promise<void> }) | undefined;
}

export const textState = (): TextState => ({
	textQuery: { language: "", search: "", filter: "" },
	line: undefined,
	textReport: undefined,
});
