// Saving a project to a file, and opening one.
import type { File as LentFile } from "../../core/api.gen.ts";
import { runJob } from "../../ui/job.ts";
import { showNote } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";
import { Batch } from "./batch.ts";
import { Held } from "./held.ts";

export async function saveProject({ projects }: Session): Promise<void> {
	const size = await projects.ask("projectExport", true);
	await save({ name: `${projects.state.summary.name}.packice`, size }, (options) =>
		projects.produce("projectExport", false, options),
	);
}

/** The project is put beside the others, and never takes the place of one. */
export async function openProject({ core, projects, state }: Session, file: LentFile): Promise<void> {
	const bytes = core.bytesOf(file);
	await projects.lookAgain();
	const { stored } = projects;
	const renames = Object.fromEntries(stored.map(({ summary: { name } }) => [name, projects.freeName(name, stored)]));
	const held = await runJob(`Opening ${file.path}`, async (options) => {
		const { result, output } = await core.produce("projectImport", { ...file, renames }, options);
		const batches: Batch[] = [];
		for (const id of result.summary.batches) {
			const files = result.files
				.filter(({ batch }) => batch === id)
				.map(({ path, offset, size }) => ({ path, file: bytes.slice(offset, offset + size) }));
			batches.push((await Batch.of(files, id)).asFromEarlier());
		}
		return Held.of(result.summary, output, batches);
	});
	const { summary } = held.record;
	await projects.adopt(held);
	if (!projects.suits(summary)) {
		showNote(`“${summary.name}” is now among your projects. It is for ${summary.game}: open that game to work on it.`);
		return;
	}
	state.set({ tab: summary.hasLines && !summary.hasEdits ? "text" : "build" });
}
