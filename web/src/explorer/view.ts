import { effect } from "@preact/signals-core";
import type { View } from "../core/api.gen.ts";
import { Answer } from "../ui/answer.ts";
import { Failure } from "../ui/core.ts";
import { fill, make, slot } from "../ui/dom.ts";
import { describe } from "../ui/notices.ts";
import type { Session } from "./session.ts";

/** Draws a view, given its address for any file that came with it. */
type Drawer = (view: View, file: string, section: HTMLElement) => HTMLElement;

/** One for each kind of view. None knows a resource's type. */
const drawers: Record<string, Drawer> = {
	text: ({ text = "" }) => make("view-text", { text }),
	bytes: ({ hex = "" }) => make("view-bytes", { hex }),
	image(_, file, section) {
		const image = slot(make("view-image"), "image", HTMLImageElement);
		image.src = file;
		image.onerror = () => {
			image.remove();
			fill(section, { note: "It begins like an image, but the browser cannot draw it." });
		};
		return image;
	},
};

/** Shows what is inside the chosen copy. */
export function setUpView({ core, detail }: Session, section: HTMLElement): void {
	const inside = Answer.to({
		question: () => (detail.value?.choice.source ? { ...detail.value.choice } : undefined),
		ask: (choice, options) =>
			core.produce("view", choice, options).catch((error: unknown) => {
				if (!(error instanceof Failure)) throw error;
				const result: View = { kind: "bytes", note: describe(error) };
				return { result, output: new Blob() };
			}),
	});
	effect(() => {
		section.hidden = !detail.value?.choice.source;
		const answer = inside.waiting ? undefined : inside.value;
		fill(section, { view: "", note: answer?.result.note ?? "" });
		if (!answer) return;
		const file = URL.createObjectURL(answer.output);
		slot(section, "view").append(drawers[answer.result.kind]?.(answer.result, file, section) ?? "");
		return () => URL.revokeObjectURL(file);
	});
}
