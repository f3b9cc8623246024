type Routine = (...parameters: number[]) => number;

let routines: Record<string, Routine> = {};

/**
 * Go's imports must exist before its memory does, but the SIMD module needs that memory. So Go imports these, which
 * pass each call on once the SIMD module has been made.
 */
export const kernelImports = {
	digest: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) =>
		routines.digest?.(a, b, c, d, e, f, g, h),
	sweep: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) =>
		routines.sweep?.(a, b, c, d, e, f, g, h),
	sift: (a: number, b: number, c: number, d: number) => routines.sift?.(a, b, c, d),
	index: (a: number, b: number, c: number, d: number) => routines.index?.(a, b, c, d),
	lineEnds: (a: number, b: number, c: number, d: number) => routines.lineEnds?.(a, b, c, d),
};

/** Resolves to false in a browser without SIMD, where Go does the same work by itself. */
export async function attachKernel(module: Promise<Response>, memory: WebAssembly.Memory): Promise<boolean> {
	try {
		const { instance } = await WebAssembly.instantiate(await (await module).arrayBuffer(), { go: { memory } });
		routines = instance.exports as Record<string, Routine>;
		return true;
	} catch {
		return false;
	}
}
