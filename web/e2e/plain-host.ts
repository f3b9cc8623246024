// A host like GitHub Pages: the built site under a base path, with no headers but each file's type.
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { test } from "./site.ts";

const dist = resolve(import.meta.dirname, "../..", process.env.PACKICE_DIST || "dist");
const basePath = "/some/repo/";

const contentTypes: Record<string, string> = {
	".css": "text/css",
	".html": "text/html; charset=utf-8",
	".js": "text/javascript",
	".json": "application/json",
	".png": "image/png",
	".webp": "image/webp",
	".svg": "image/svg+xml",
	".wasm": "application/wasm",
	".webmanifest": "application/manifest+json",
};

/** The path of every file of the built site. */
export const builtFiles = () =>
	readdirSync(dist, { recursive: true, encoding: "utf8" })
		.filter((path) => statSync(join(dist, path)).isFile())
		.map((path) => path.replaceAll("\\", "/"));

export class PlainHost {
	/** What is served, by path. Change it to deploy something else. */
	readonly files = new Map<string, Buffer>(builtFiles().map((path) => [path, readFileSync(join(dist, path))]));
	/** Paths that answer with a redirect to another. */
	readonly redirects = new Map<string, string>();
	/** The address of the site's root. */
	url = "";

	#server = createServer((request, response) => {
		const { pathname } = new URL(request.url ?? "", this.url);
		const path = pathname.slice(basePath.length);
		const file = pathname.endsWith("/") ? `${path}index.html` : path;
		const content = pathname.startsWith(basePath) && this.files.get(file);
		const target = this.files.has(`${path}/index.html`) ? `${path}/` : this.redirects.get(path);
		if (target !== undefined) response.writeHead(307, { Location: basePath + target }).end();
		else if (!content) response.writeHead(404).end();
		else response.writeHead(200, { "Content-Type": contentTypes[extname(file)] ?? "text/plain" }).end(content);
	});

	async start(): Promise<void> {
		await once(this.#server.listen(0, "127.0.0.1"), "listening");
		this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${basePath}`;
	}

	stop(): void {
		this.#server.close();
		this.#server.closeAllConnections();
	}
}

/** Like `test`, but baseURL is a PlainHost of the test's own, so `page.goto("hash/")` goes there. */
export const testUnderBasePath = test.extend<{ host: PlainHost }>({
	// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
	host: async ({}, use) => {
		const host = new PlainHost();
		await host.start();
		await use(host);
		host.stop();
	},
	baseURL: ({ host }, use) => use(host.url),
});
