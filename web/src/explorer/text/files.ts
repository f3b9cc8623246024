// Sheets in and out, and the build.
import type { ImportRequest, File as LentFile, SheetFile } from "../../core/api.gen.ts";
import { type CallOptions, Core, Failure } from "../../ui/core.ts";
import { byId, slot } from "../../ui/dom.ts";
import { runJob } from "../../ui/job.ts";
import { clearNotices, showFaults } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import { planAfresh, saveBuild } from "../build/saving.ts";
import type { Session } from "../session.ts";

/** Converting has its own worker, so that running out of memory does not close the game. */
async function convert(method: "readWorkbook" | "writeWorkbook", name: string, bytes: Blob, options: CallOptions) {
	const converter = new Core("workbooks");
	try {
		return await converter.produce(method, converter.lendOne(name, bytes), options);
	} finally {
		converter.stop();
	}
}

async function tablesOf(core: Core, workbook: LentFile): Promise<LentFile | undefined> {
	const { path } = workbook;
	try {
		const read = (options: CallOptions) => convert("readWorkbook", path, core.bytesOf(workbook), options);
		return core.lendOne(path, (await runJob(`Reading ${path}`, read)).output);
	} catch (error) {
		if (!(error instanceof Failure)) throw error;
		showFaults(error.faults.map((fault) => ({ ...fault, file: path })));
		return undefined;
	}
}

export async function importSheets(session: Session, dropped: SheetFile[]): Promise<void> {
	const sheets: SheetFile[] = [];
	for (const sheet of dropped) {
		const file = sheet.workbook ? await tablesOf(session.core, sheet.file) : sheet.file;
		if (file) sheets.push({ ...sheet, file });
	}
	await take(session, sheets, { replace: false });
}

type Accepted = Pick<ImportRequest, "replace" | "takeOver">;

async function take(session: Session, sheets: SheetFile[], accepted: Accepted): Promise<void> {
	const { state, core, projects } = session;
	const request = { language: state.textQuery.language, sheets, ...accepted };
	state.set({ textReport: undefined });
	const imported = await runJob("Reading the sheet", (options) =>
		projects.change(() => core.call("textImport", request, options)),
	);
	showFaults(imported.problems);
	if (!imported.report.title) return;
	const offered = { replace: !imported.offersTakeOver, takeOver: imported.offersTakeOver };
	state.set({
		textQuery: { ...state.textQuery, language: imported.language },
		textReport: { ...imported.report, goOn: () => take(session, sheets, offered) },
	});
}

export async function saveSheet({ state, projects }: Session, format: string, script: boolean): Promise<void> {
	const name = `${script ? "recording-script" : "translation"}.${format}`;
	await save({ name }, async (options) => {
		const request = { language: state.textQuery.language, format, script };
		const written = await projects.produce("textSheet", request, options);
		return format === "xlsx" ? convert("writeWorkbook", name, written.output, options) : written;
	});
}

export async function build(session: Session): Promise<void> {
	const { state } = session;
	clearNotices();
	state.set({ textReport: undefined });
	const plan = await planAfresh(session);
	const { file, summary, verdict, instruction, caveat, notes, warnings, findings, hasErrors } = plan;
	const goOn = () => saveBuild(session, plan);
	if (file && !hasErrors) await goOn();
	const title = hasErrors ? `The check found errors, so ${file} is not saved` : `Built ${file}: ${summary}`;
	const oldCopies = session.projects.hasOldCopies ? slot(byId("panel-build"), "oldCopies").textContent : "";
	const lines = [instruction, verdict, ...notes, ...warnings, oldCopies, caveat].filter(Boolean);
	const offer = file && hasErrors ? "Save it anyway" : "";
	state.set({ textReport: { title: file ? title : "Nothing was built", lines, findings, offer, goOn } });
}
