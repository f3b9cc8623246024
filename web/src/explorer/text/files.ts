// Sheets in and out, and the build.
import type { File as LentFile, SheetFile } from "../../core/api.gen.ts";
import { type CallOptions, Core, Failure } from "../../ui/core.ts";
import { runJob } from "../../ui/job.ts";
import { clearNotices, showFaults } from "../../ui/notices.ts";
import { download, save } from "../../ui/save.ts";
import type { Session } from "../session.ts";

/** A worker of its own does it, so that a workbook which exhausts it costs nothing else. */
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
	await take(session, sheets, false);
}

async function take(session: Session, sheets: SheetFile[], replace: boolean): Promise<void> {
	const { state, translation } = session;
	const request = { language: state.textQuery.language, sheets, replace };
	state.set({ textReport: undefined });
	const imported = await runJob("Reading the sheet", (options) => translation.sweep("textImport", request, options));
	showFaults(imported.problems);
	if (!imported.report.title) return;
	state.set({
		textQuery: { ...state.textQuery, language: imported.language },
		textReport: { ...imported.report, goOn: () => take(session, sheets, true) },
	});
}

export async function saveSheet({ state, translation }: Session, format: string): Promise<void> {
	const name = `translation.${format}`;
	await save({ name }, async (options) => {
		const written = await translation.produce("textSheet", { language: state.textQuery.language, format }, options);
		return format === "xlsx" ? convert("writeWorkbook", name, written.output, options) : written;
	});
}

/** asMod is false where the game has no framework, whatever was ticked for another. */
export async function build({ state, translation }: Session, replaces: string, asMod: boolean): Promise<void> {
	const order = { replaces, mod: asMod ? state.textOrder.name.trim() || "Translation" : "" };
	clearNotices();
	state.set({ textReport: undefined });
	const { result, output } = await runJob("Building the translation", (options) =>
		translation.produce("textBuild", { language: state.textQuery.language, order }, options),
	);
	const goOn = async () => download(result.file, output);
	state.set({ textReport: { ...result.report, goOn } });
	if (result.file && !result.report.offer) await goOn();
	if (result.file) await translation.keepAll();
}
