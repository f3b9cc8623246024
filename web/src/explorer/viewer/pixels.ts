import type { Pixels } from "../../core/api.gen.ts";

/** Puts on a canvas what Go has written: four bytes a pixel, or a file for the browser to decode. */
export async function paint(
	canvas: HTMLCanvasElement,
	{ result, output }: { result: Pixels; output: Blob },
	outdated: AbortSignal,
): Promise<void> {
	const source = result.encoded
		? output
		: new ImageData(new Uint8ClampedArray(await output.arrayBuffer()), result.width, result.height);
	const bitmap = await createImageBitmap(source, { colorSpaceConversion: "none" });
	if (outdated.aborted) return;
	canvas.width = bitmap.width;
	canvas.height = bitmap.height;
	canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
	canvas.dataset.painted = `${result.width}x${result.height}`;
}
