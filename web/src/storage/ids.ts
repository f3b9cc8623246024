/** Twelve random hex digits. crypto.randomUUID is missing on pages that are served without HTTPS. */
export const randomID = (): string =>
	[...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
