import { createHash } from "node:crypto";
import { chromium, type Page } from "@playwright/test";
import { builtFiles, type PlainHost, testUnderBasePath } from "./plain-host.ts";
import { choose, expect, openSample, rows, test } from "./site.ts";

test.use({ serviceWorkers: "allow" });

const updateButton = (page: Page) => page.getByRole("button", { name: "Reload to update" });
const cacheNames = (page: Page) => page.evaluate(() => caches.keys());

async function visitOnce(page: Page) {
	await page.goto("./");
	const registration = await page.evaluateHandle(() => navigator.serviceWorker.ready);
	await page.waitForFunction(({ active }) => active?.state === "activated", registration);
	// A page that was on its way at the moment of activation is never taken over.
	if (!(await page.evaluate(() => !!navigator.serviceWorker.controller))) await page.reload();
}

async function expectToolsToWork(page: Page) {
	await page.goto("./");
	await page.locator("[data-sample]").first().click();
	await expect(rows(page).first()).toBeVisible();
	await page.goto("hash/");
	await page.locator("#hash-input").fill("[assembly:/a.prim].pc_prim");
	await expect(page.locator(".rrid")).toHaveText("0060F7B9E1454EBD");
}

/** Deploys a build whose first page has a new title, and which has lost the hasher's module. */
async function deployNextBuild(host: PlainHost, page: Page): Promise<{ lostAsset: string }> {
	const digest = (content: string) => createHash("sha256").update(content).digest("base64");
	const before = String(host.files.get("index.html"));
	const after = before.replace("<title>", "<title>Next ");
	const lostAsset = builtFiles().find((path) => /hasher-\w+\.wasm$/.test(path)) ?? "";
	const buildID = (await cacheNames(page))[0]?.split(" ").at(-1) ?? "";
	const script = String(host.files.get("sw.js"))
		.replace(buildID, "next")
		.replace(digest(before), digest(after))
		.replace(new RegExp(`"${lostAsset}":"[^"]+",`), "");
	host.files.set("index.html", Buffer.from(after)).set("sw.js", Buffer.from(script)).delete(lostAsset);
	return { lostAsset };
}

test("after one visit, everything works offline under the same policy", async ({ page, context }) => {
	await visitOnce(page);
	await expect(updateButton(page)).toBeHidden();
	await context.setOffline(true);
	await expectToolsToWork(page);
	await openSample(page, "contents");
	await choose(page, "doorbell");
	await expect(page.locator("#viewer")).toContainText("/ 0:01.50");
	for (const file of builtFiles().filter((path) => path.endsWith(".html"))) {
		for (const address of [file, file.replace(/index\.html$/, "")]) {
			const response = await page.goto(`./${address}`);
			expect(response?.fromServiceWorker(), address).toBe(true);
			expect(response?.headers()["content-security-policy"], address).toContain("default-src 'none'");
			await expect(page.locator("main")).toBeVisible();
		}
	}
});

test("saving asks for the site's own files, all of them, and only after the page has loaded", async ({
	page,
	context,
	baseURL,
}) => {
	await page.addInitScript(() => {
		const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
		navigator.serviceWorker.register = (url) => {
			if (document.readyState !== "complete") reportError(new Error("registered before the load event"));
			return register(url);
		};
	});
	const requests = new Set<string>();
	context.on("request", (request) => requests.add(`${request.method()} ${request.url()}`));
	await visitOnce(page);
	const served = builtFiles().filter((path) => !/^[._]/.test(path));
	const expected = served.map((path) => `GET ${baseURL}${path.replace(/index\.html$/, "")}`);
	expect(requests.add(`GET ${baseURL}sw.js`)).toEqual(new Set(expected));
});

test("Chromium finds the site installable", async ({ baseURL, launchOptions }) => {
	// The usual test profile is a private window, where nothing can be installed.
	const profile = await chromium.launchPersistentContext("", launchOptions);
	try {
		const page = await profile.newPage();
		await page.goto(`${baseURL}hash/`);
		const browser = await profile.newCDPSession(page);
		expect(await browser.send("Page.getAppManifest")).toMatchObject({ errors: [], manifest: { startUrl: baseURL } });
		expect(await browser.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
	} finally {
		await profile.close();
	}
});

testUnderBasePath("the site works under a base path with no headers, online and then not", async ({ page, host }) => {
	const missing: string[] = [];
	page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
	await expectToolsToWork(page);
	await visitOnce(page);
	host.stop();
	await expectToolsToWork(page);
	await page.goto("hash?from=chat#kept");
	expect(page.url()).toBe(`${host.url}hash/?from=chat#kept`);
	expect(missing).toEqual([]);
});

testUnderBasePath("a page that the host redirects still opens offline", async ({ page, host }) => {
	host.redirects.set("hash/", "hash/index.html");
	await visitOnce(page);
	host.stop();
	await expectToolsToWork(page);
});

testUnderBasePath("an update is offered, not forced, and leaves other tabs alone", async ({ page, context, host }) => {
	await visitOnce(page);
	const { lostAsset } = await deployNextBuild(host, page);
	const neighbour = `packice ${host.url}nested/ 0123`;
	await page.evaluate((name) => caches.open(name), neighbour);
	await page.reload();
	await expect(updateButton(page)).toBeVisible();
	await expect(page).not.toHaveTitle(/^Next/);

	const other = await context.newPage();
	await other.goto("./");
	await expect(updateButton(other)).toBeVisible();
	await updateButton(page).click();
	await expect(page).toHaveTitle(/^Next/);
	await page.waitForLoadState();
	await expect(updateButton(page)).toBeHidden();
	expect(await other.evaluate(async (path) => (await fetch(path)).ok, lostAsset)).toBe(true);
	await expect(other).not.toHaveTitle(/^Next/);

	await updateButton(other).click();
	await expect(other).toHaveTitle(/^Next/);
	await other.close();
	await page.reload();
	await expect.poll(() => cacheNames(page)).toEqual([neighbour, `packice ${host.url} next`]);
});

testUnderBasePath("a half-finished deployment is not offered", async ({ page, host }) => {
	await visitOnce(page);
	await deployNextBuild(host, page);
	host.files.set("index.html", Buffer.from("a page of some other build"));
	const outcome = await page.evaluate(async () => {
		const registration = await navigator.serviceWorker.ready;
		await registration.update();
		const update = registration.installing;
		await new Promise((resolve) => update?.addEventListener("statechange", resolve));
		return update?.state;
	});
	expect(outcome).toBe("redundant");
	await expect(updateButton(page)).toBeHidden();
	await expectToolsToWork(page);
});
