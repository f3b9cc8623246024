// What the specs share: inputs, and ways to drive the page as a user does.
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Every test fails on a script error or a breach of the content security policy, in any of its tabs. */
export const test = base.extend({
	context: async ({ context }, use) => {
		const errors: string[] = [];
		context.on("page", (page) => {
			page.on("pageerror", (error) => errors.push(error.message));
			page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
		});
		await use(context);
		expect(errors).toEqual([]);
	},
});

export const madeUp = (path: string) => join(process.env.PACKICE_FIXTURES ?? "", path);

/** A real file when they are switched on, else its made-up equivalent. */
export const realOr = (real: string, equivalent: string) =>
	process.env.PACKICE_REAL_FILES ? join(process.env.PACKICE_REAL_FILES, real) : madeUp(equivalent);

export async function openSample(page: Page, id: string) {
	await page.goto("./");
	await page.locator(`[data-sample=${id}]`).click();
	await expect(rows(page).first()).toBeVisible();
}

export async function openFolder(page: Page, path: string) {
	await page.goto("./");
	await page.locator("#open-folder").setInputFiles(path);
	await expect(rows(page).first()).toBeVisible();
}

/** Drops files or folders on the window, as from a file manager. */
export const drop = (page: Page, ...files: string[]) => dropAt(page, { x: 300, y: 300 }, files);

/** Drops them on the middle of an element. */
export async function dropOn(target: Locator, ...files: string[]) {
	await target.scrollIntoViewIfNeeded();
	const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
	await dropAt(target.page(), { x: x + width / 2, y: y + height / 2 }, files);
}

async function dropAt(page: Page, point: { x: number; y: number }, files: string[]) {
	const browser = await page.context().newCDPSession(page);
	const data = { items: [], files, dragOperationsMask: 1 };
	for (const type of ["dragEnter", "dragOver", "dragOver", "dragOver", "drop"] as const) {
		await browser.send("Input.dispatchDragEvent", { type, ...point, data });
		// A drop counts only where the last dragOver was accepted, so the page is given a frame to settle, as by a hand.
		await page.evaluate(() => new Promise(requestAnimationFrame));
	}
}

export const rows = (page: Page) => page.locator("#grid [role=rowgroup] [role=row]");

export const column = (page: Page, name: string) => rows(page).locator(`[data-slot=${name}]`);

/** Searches, and chooses the first row once the results are in. */
export async function choose(page: Page, text: string) {
	await page.locator("#search").fill(text);
	await expect(page.locator("#grid")).toHaveAttribute("aria-busy", "false");
	await rows(page).first().click();
}

/** The chain of copies as "source state" lines. */
export const chain = (page: Page, within = "#detail") =>
	page
		.locator(`${within} .chain > li`)
		.evaluateAll((items) =>
			items.map((li) => `${li.querySelector("[data-slot=source]")?.textContent} ${li.dataset.state}`),
		);

export const verdict = (page: Page) => page.locator("#detail .verdict");

/** Reloads once the page would let the user go without a warning, as it does when their work is kept. */
export async function reload(page: Page) {
	await expect
		.poll(() => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))))
		.toBe(true);
	await page.reload();
}

export const give = (page: Page, name: string, text: string) =>
	page.locator("#open-files").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Clicks something that saves a file, and gives the file's path. */
export async function saveWith(page: Page, button: Locator) {
	const saving = page.waitForEvent("download");
	await button.click();
	const download = await saving;
	const path = test.info().outputPath(download.suggestedFilename());
	await download.saveAs(path);
	return path;
}

/** Scripts that make a page's storage fail as a browser's does. */
export const storageFaults = {
	full: () => {
		IDBObjectStore.prototype.put = () => {
			throw new DOMException("", "QuotaExceededError");
		};
	},
	denied: () => {
		for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
			Object.defineProperty(window, name, {
				get() {
					throw new DOMException("", "SecurityError");
				},
			});
		}
		LockManager.prototype.request = () => Promise.reject(new DOMException("", "SecurityError"));
	},
};
