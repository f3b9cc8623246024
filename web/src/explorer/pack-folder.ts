import { effect } from "@preact/signals-core";
import { Answer } from "../ui/answer.ts";
import { byId, make } from "../ui/dom.ts";
import { report, showWarnings } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import type { Session } from "./session.ts";
import { noQuery } from "./state.ts";

/** Offers C4's pack command on each top-level folder. */
export function setUpPackFolder(session: Session): void {
	const { core, state } = session;
	const sizes = Answer.to({
		wanted: () => state.tab === "build" && state.overview?.system === "c4",
		question: () => session.about({ query: noQuery, by: "source" }),
		ask: (request, options) => core.call("groups", request, options),
	});
	async function pack(name: string): Promise<void> {
		const size = (await sizes.settled())?.find(({ key }) => key === name)?.bytes;
		const file = { name: `${name}.pak`, size, command: `packice pack "Data/${name}"` };
		showWarnings(await save(file, (options) => core.produce("packFolder", name, options)));
	}
	effect(() => {
		const folders = (state.overview?.tree ?? []).flatMap((node) => node.sources).filter(({ tag }) => tag === "folder");
		const buttons = folders.map(({ name }) => {
			const button = make("pack-button", { text: `Pack ${name}` });
			button.onclick = () => pack(name).catch(report);
			return button;
		});
		byId("packable").replaceChildren(...(buttons.length > 0 ? buttons : ["No top-level folder is open."]));
	});
}
