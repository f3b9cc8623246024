import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import { browserFlags } from "./e2e/browser-flags.ts";

const root = resolve(import.meta.dirname, "..");
const dist = resolve(root, process.env.PACKICE_DIST || "dist");
// Port 0 takes a free one, so that two checkouts can test at once.
const port = process.env.PACKICE_PORT || "0";

// Each worker loads this file again, and inherits the answer.
process.env.PACKICE_BROWSER ||= execFileSync("go", ["run", "./build", "browser"], { cwd: root }).toString().trim();

export default defineConfig({
	testDir: "e2e",
	globalSetup: "./e2e/setup.ts",
	testMatch: "*.spec.ts",
	fullyParallel: true,
	workers: 2,
	retries: 0,
	// Generous, since no test is about speed and a shared machine can be slow.
	timeout: 180_000,
	expect: { timeout: 30_000 },
	reporter: "list",
	use: {
		baseURL: `http://127.0.0.1:${port}/`,
		// Saving the whole site in every test is slow. shipping.spec.ts allows it.
		serviceWorkers: "block",
		screenshot: "only-on-failure",
		launchOptions: { executablePath: process.env.PACKICE_BROWSER, args: browserFlags },
	},
	webServer: {
		command: `go run ./build serve -port ${port} -dir "${dist}"`,
		cwd: root,
		// Playwright hands a named group to the workers as an environment variable.
		wait: { stdout: /http:\/\/127\.0\.0\.1:(?<PACKICE_PORT>\d+)\// },
		timeout: 180_000,
	},
});
