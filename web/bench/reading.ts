import type { Browser } from "@playwright/test";

/** Which of a folder's files to read: whole, or their first bytes by name, or round and round until a total is reached. */
interface Reading {
	suffix: string;
	heads?: Record<string, number>;
	total?: number;
}

function readAll({ files, heads, total }: Reading & { files: File[] }): number {
	const read = (bytes: Blob): number =>
		new (Reflect.get(globalThis, "FileReaderSync"))().readAsArrayBuffer(bytes).byteLength;
	const start = performance.now();
	if (!total) for (const file of files) read(heads ? file.slice(0, heads[file.name]) : file);
	for (let left = total ?? 0, next = 0; left > 0; next++) {
		const file = files[next % files.length] as File;
		for (let at = 0; at < file.size && left > 0; at += 2 ** 22) left -= read(file.slice(at, at + 2 ** 22));
	}
	return performance.now() - start;
}

/** Times a worker that does nothing but read. It is on a blank page, since the site's policy forbids a worker made from text. */
export async function timeReading(browser: Browser, folder: string, reading: Reading): Promise<number> {
	const page = await browser.newPage();
	try {
		await page.setContent("<input type=file webkitdirectory>");
		const input = page.locator("input");
		await input.setInputFiles(folder, { timeout: 0 });
		return await input.evaluate(
			({ files }: HTMLInputElement, { reading, source }) =>
				new Promise<number>((resolve, reject) => {
					const worker = new Worker(URL.createObjectURL(new Blob([source])));
					worker.onmessage = ({ data }: MessageEvent<number>) => resolve(data);
					worker.onerror = ({ message }) => reject(new Error(message));
					worker.postMessage({
						...reading,
						files: [...(files ?? [])].filter(({ name }) => name.endsWith(reading.suffix)),
					});
				}),
			{ reading, source: `onmessage = ({ data }) => postMessage((${readAll})(data))` },
		);
	} finally {
		await page.close();
	}
}
