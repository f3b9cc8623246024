import { byId } from "./dom.ts";
import { showNote } from "./notices.ts";

let hiding: ReturnType<typeof setTimeout>;

export function toast(text: string): void {
	const area = byId("toast");
	area.textContent = text;
	clearTimeout(hiding);
	hiding = setTimeout(() => area.replaceChildren(), 2000);
}

export async function copyText(text: string, what: string): Promise<void> {
	try {
		await navigator.clipboard.writeText(text);
		toast(`Copied ${what}`);
	} catch {
		showNote(`The browser would not copy it. Select it here: ${text}`);
	}
}

/** Makes every element of class "copy" copy its text on a click. */
export function copyOnClick(): void {
	document.addEventListener("click", ({ target }) => {
		const text = target instanceof Element ? target.closest(".copy")?.textContent : "";
		if (text) void copyText(text, text.length > 24 ? "the text" : text);
	});
}
