import type { Pattern } from "../../core/api.gen.ts";
import { Core } from "../../ui/core.ts";

/** Each worker holds the task and what it learns, so a large one gets fewer workers than there are cores. */
const memoryBudget = 3 * 2 ** 30;
export const workersFor = (taskBytes: number): number =>
	Math.max(1, Math.min(navigator.hardwareConcurrency || 2, Math.floor(memoryBudget / (3 * taskBytes + 2 ** 28))));

export interface Job {
	task: Blob;
	platform: string;
	template: string;
	words: Blob;
}

export function lendPattern(core: Core, template: string, words: Blob): Pattern {
	return { template, words: core.lendOne(words instanceof File ? words.name : "the words", words) };
}

/** One search, on a worker for each core. Each worker's finds are passed to the others. */
export class Search {
	readonly finds: string[] = [];
	readonly doubts = new Set<string>();
	readonly workers: Core[];
	#tried: number[] = [];
	#idle = new Set<Core>();

	constructor(
		private readonly job: Job,
		private readonly onStep: (finds: string[]) => void,
	) {
		this.workers = Array.from({ length: workersFor(job.task.size) }, () => new Core("explorer"));
	}

	get tried(): number {
		return this.#tried.reduce((sum, count) => sum + count, 0);
	}

	/** Resolves when nothing is left to try, and rejects as cancelled after stop. */
	async run(): Promise<void> {
		try {
			await Promise.all(this.workers.map((core, shard) => this.#work(core, shard)));
		} finally {
			this.stop();
		}
	}

	#stopped = false;

	stop(): void {
		this.#stopped = true;
		for (const core of this.workers) core.stop();
	}

	async #work(core: Core, shard: number): Promise<void> {
		const { task, platform, template, words } = this.job;
		const share = { platform, shard, shards: this.workers.length, task: core.lendOne("the task", task) };
		await core.call("findStart", { ...lendPattern(core, template, words), ...share });
		for (let told = 0; !this.#stopped && this.#idle.size < this.workers.length; ) {
			if (this.#idle.has(core)) {
				await new Promise((resume) => setTimeout(resume, 100));
				continue;
			}
			const news = this.finds.slice(told);
			told = this.finds.length;
			const { finds, doubts, tried, done } = await core.call("findStep", news);
			this.#tried[shard] = tried;
			for (const find of finds) this.finds.push(find);
			for (const doubt of doubts) this.doubts.add(doubt);
			// A find gives every worker more to try.
			if (finds.length > 0) this.#idle.clear();
			else if (done && told === this.finds.length) this.#idle.add(core);
			this.onStep(finds);
		}
	}
}
