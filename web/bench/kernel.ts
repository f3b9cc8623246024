import { repeat, type Subject } from "./subject.ts";

interface Timed {
	ms: number;
	answer: number;
}

/** Runs in the page: starts wasm/bench with the kernel attached as the site's worker does, and adds the hash-wasm baseline. */
async function start(): Promise<void> {
	const page = globalThis as unknown as {
		Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): void };
		trampoline: typeof import("../src/worker/kernel.ts");
		hashwasm: {
			createMD5(): Promise<{ init(): void; update(bytes: Uint8Array): void; digest(as: "binary"): Uint8Array }>;
		};
	};
	const bytes = async (url: string) => new Uint8Array(await (await fetch(url)).arrayBuffer());
	const benchPaths = await bytes("paths.txt");
	Object.assign(globalThis, { benchPaths, benchList: await bytes("list.txt") });
	const { kernelImports, attachKernel } = page.trampoline;
	const go = new page.Go();
	const { instance } = await WebAssembly.instantiate(await bytes("bench.wasm"), {
		...go.importObject,
		simd: kernelImports,
	});
	if (!(await attachKernel(fetch("simd.wasm"), instance.exports.mem as WebAssembly.Memory)))
		throw new Error("there is no SIMD");
	go.run(instance);

	// The baseline is given its lines already split and in lower case.
	const lines: Uint8Array[] = [];
	for (let at = 0; at < benchPaths.length; at += (lines.at(-1)?.length ?? 0) + 1) {
		lines.push(benchPaths.subarray(at, benchPaths.indexOf(10, at)));
	}
	const md5 = await page.hashwasm.createMD5();
	const hashBaseline = (): Timed => {
		const started = performance.now();
		let answer = 0;
		for (const line of lines) {
			md5.init();
			md5.update(line);
			answer += (md5.digest("binary")[7] ?? 0) & 1;
		}
		return { ms: performance.now() - started, answer };
	};
	Object.assign(globalThis, { hashBaseline });
}

const pairs = [
	{ name: "hash", work: "Kernel: hash paths in bulk", baseline: "hash-wasm", speedUp: 6 },
	{ name: "candidates", work: "Kernel: try 2.3 million candidates", baseline: "crypto/md5 and a map", speedUp: 15 },
	{ name: "search", work: "Kernel: three searches of the names", baseline: "bytes.Index", speedUp: 5 },
];

/** The SIMD kernel against its three baselines. Each pair must give the same answer. */
export const kernel: Subject = async (browser, plan) => {
	const page = await browser.newPage();
	await page.goto(plan.site);
	for (const url of ["wasm_exec.js", "md5.js", "trampoline.js"]) await page.addScriptTag({ url });
	await page.evaluate(start);
	const time = (name: string): Promise<Timed> =>
		page.evaluate((name) => (Reflect.get(globalThis, name) ?? Reflect.get(globalThis, "benchRun"))(name), name);
	const rows = [];
	for (const { name, work, baseline, speedUp } of pairs) {
		const both = async () => ({ ours: await time(name), theirs: await time(`${name}Baseline`) });
		// The first runs are what makes the browser optimise both.
		await both();
		await both();
		// Many turns, so that a noisy moment does not decide.
		const runs = await repeat({ ...plan, runs: 5 * plan.runs }, both);
		if (runs.some(({ ours, theirs }) => ours.answer !== theirs.answer)) throw new Error(`${name}: the answers differ`);
		const against = { name: baseline, samples: runs.map(({ theirs }) => theirs.ms) };
		rows.push({
			work,
			unit: "ms" as const,
			samples: runs.map(({ ours }) => ours.ms),
			baseline: against,
			atMost: 1 / speedUp,
		});
	}
	await page.close();
	return rows;
};
