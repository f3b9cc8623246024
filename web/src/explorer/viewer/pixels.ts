import type { Pixels } from "../../core/api.gen.ts";
import { Cancelled, Failure } from "../../ui/core.ts";
import { fill } from "../../ui/dom.ts";
import { describe } from "../../ui/notices.ts";
import type { Showing } from "./drawer.ts";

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
	if (!outdated.aborted) show(canvas, bitmap);
}

/** Fails if the browser cannot decode the file. */
export async function paintFile(canvas: HTMLCanvasElement, file: Blob): Promise<void> {
	show(canvas, await createImageBitmap(file, { colorSpaceConversion: "none" }));
}

function show(canvas: HTMLCanvasElement, bitmap: ImageBitmap): void {
	canvas.width = bitmap.width;
	canvas.height = bitmap.height;
	canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
	canvas.dataset.painted = `${canvas.width}x${canvas.height}`;
}

/** A picture of more pixels than this is first shown at this size, which comes at once. */
const quickPixels = 256 * 256;

/** Paints one size on a canvas, and says in the element's "trouble" if it cannot. */
export async function paintSize(
	{ session, subject, inside, gone }: Showing,
	element: HTMLElement,
	canvas: HTMLCanvasElement,
	{ index, channels }: { index: number; channels: string },
): Promise<void> {
	const quick = inside.sizes.findIndex(({ width, height }) => width * height <= quickPixels);
	try {
		for (const size of quick > index && !canvas.dataset.painted ? [quick, index] : [index]) {
			const pixels = await session.core.produce("picture", { subject, index: size, channels }, { signal: gone });
			await paint(canvas, pixels, gone);
		}
		fill(element, { trouble: "" });
	} catch (error) {
		if (error instanceof Cancelled || gone.aborted) return;
		const trouble = error instanceof Failure ? describe(error, "This size cannot be shown") : "";
		fill(element, { trouble: trouble || "It begins like a picture, but the browser cannot draw it." });
	}
}
