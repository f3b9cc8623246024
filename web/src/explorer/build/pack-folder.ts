import { effect } from "@preact/signals-core";
import type { Packable } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, make } from "../../ui/dom.ts";
import { drawFinding } from "../../ui/findings.ts";
import { report, showNotes } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";

/** Offers C4's pack command on each top-level folder. */
export function setUpPackFolder(session: Session): void {
	const { core, state } = session;
	const folders = Answer.to({
		wanted: () => state.tab === "build" && state.overview?.system === "c4",
		question: () => session.about({}),
		ask: (nothing, options) => core.call("packables", nothing, options),
	});

	async function pack({ name, bytes, findings }: Packable): Promise<void> {
		if (findings.some(({ message }) => !confirm(`${message} Save it anyway?`))) return;
		const file = { name: `${name}.pak`, size: bytes, command: `packice pack "Data/${name}"` };
		showNotes(await save(file, (options) => core.produce("packFolder", name, options)));
	}

	effect(() => {
		const buttons = folders.value?.map((folder) => {
			const button = make("pack-button", { text: `Pack ${folder.name}` });
			button.onclick = () => pack(folder).catch(report);
			return button;
		});
		byId("packable").replaceChildren(...(buttons?.length === 0 ? ["No top-level folder is open."] : (buttons ?? [])));
		byId("pack-findings").replaceChildren(
			...(folders.value ?? []).flatMap(({ findings }) => findings.map(drawFinding)),
		);
	});
}
