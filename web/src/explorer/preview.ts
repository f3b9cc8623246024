import { type Core, Failure } from "../ui/core.ts";
import { fill, slot } from "../ui/dom.ts";

/** Shows the start of a resource as text, hex or an image. */
export async function showPreview(core: Core, section: HTMLElement, handle: number | null, signal: AbortSignal) {
	const image = slot(section, "image", HTMLImageElement);
	URL.revokeObjectURL(image.src);
	image.hidden = true;
	image.onerror = () => {
		image.hidden = true;
		fill(section, { note: "It begins like an image, but the browser cannot draw it." });
	};
	section.hidden = handle === null;
	fill(section, { text: "", note: "" });
	if (handle === null) return;
	const onOutput = (bytes: Blob) => {
		if (signal.aborted) return;
		image.src = URL.createObjectURL(bytes);
		image.hidden = false;
	};
	try {
		const { kind, text, note } = await core.call("preview", { handle }, { signal, onOutput });
		if (signal.aborted) return;
		section.dataset.kind = kind;
		fill(section, { text, note });
	} catch (error) {
		if (!(error instanceof Failure)) throw error;
		fill(section, { note: error.faults.map(({ file, cause, fix }) => `${file}: ${cause}. ${fix}`).join(" ") });
	}
}
