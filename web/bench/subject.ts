// What passes between build/bench, which prints the table, and the subjects measured here.
import type { Browser } from "@playwright/test";

/** Install in build/bench/internal/install. */
export interface Install {
	runtime: string;
	list: string;
	listBytes: number;
	tables: Record<string, number>;
}

/** crowds in build/bench. */
export interface Crowds {
	mods: string;
	data: string;
	extracted: string;
	compared: string;
	comparedBytes: number;
}

export interface Plan {
	group: string;
	install: Install;
	crowds: Crowds;
	runs: number;
	site: string;
	browser: string;
}

/** One line of the table, with a sample from each run. */
export interface Row {
	work: string;
	unit: "ms" | "bytes";
	samples: number[];
	baseline?: { name: string; samples: number[] };
	/** Limits the ratio to the baseline or, with no baseline, the measure itself. */
	atMost: number;
}

export type Subject = (browser: Browser, plan: Plan) => Promise<Row[]>;

export const tableBytes = ({ tables }: Install) => Object.values(tables).reduce((sum, length) => sum + length, 0);

export async function repeat<T>({ runs }: Plan, measure: () => Promise<T>): Promise<T[]> {
	const samples: T[] = [];
	while (samples.length < runs) samples.push(await measure());
	return samples;
}
