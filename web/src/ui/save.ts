/** Hands a file to the browser's downloads, which never overwrite unasked. */
export function download(name: string, bytes: Blob): void {
	const link = Object.assign(document.createElement("a"), { download: name });
	link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
