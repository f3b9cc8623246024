import type { File as LentFile, Unpacked } from "../core/api.gen.ts";
import { Core, Failure } from "../ui/core.ts";
import { runJob } from "../ui/job.ts";

/** Turns 7z and RAR archives into ZIPs. That has its own worker, so that running out of memory does not close the game. */
export function unpackArchives(core: Core, archives: LentFile[]): Promise<Unpacked[]> {
	const decoder = new Core("archives");
	return runJob("Unpacking", async (options) => {
		const all: Unpacked[] = [];
		for (const archive of archives) {
			const { handle, path } = archive;
			try {
				const { output } = await decoder.produce(
					"unpackArchive",
					decoder.lendOne(path, core.bytesOf(archive)),
					options,
				);
				all.push({ handle, zip: core.lendOne(path, output) });
			} catch (error) {
				if (!(error instanceof Failure)) throw error;
				all.push({ handle, problem: error.faults[0] });
			}
		}
		return all;
	}).finally(() => decoder.stop());
}
