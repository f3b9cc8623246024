import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setUp() {
	const folder = mkdtempSync(join(tmpdir(), "packice-e2e-"));
	execFileSync("go", ["run", "./fixtures", folder], { cwd: import.meta.dirname, stdio: "inherit" });
	execFileSync("go", ["run", "../../core/internal/fixtures", folder], { cwd: import.meta.dirname, stdio: "inherit" });
	// The tests read what the page has built with the command.
	const command = ["build", "-o", join(folder, "packice.exe"), "../../core/cmd/packice"];
	execFileSync("go", command, { cwd: import.meta.dirname, stdio: "inherit" });
	process.env.PACKICE_FIXTURES = folder;
	return () => rmSync(folder, { recursive: true });
}
