import { byId, make } from "../ui/dom.ts";
import { report, showWarnings } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import { noQuery, type Session } from "./session.ts";
import { whileShown } from "./tabs.ts";

/** Offers C4's pack command on each top-level folder. */
export function setUpPackFolder(session: Session): void {
	whileShown(session, "build", async () => {
		if (session.overview?.system !== "c4") return;
		const folders = session.overview.tree.flatMap((node) => node.sources).filter(({ tag }) => tag === "folder");
		const sizes = await session.core.call("groups", { query: noQuery, by: "source" });
		const buttons = folders.map(({ name }) => {
			const button = make("pack-button", { text: `Pack ${name}` });
			const size = sizes.find(({ key }) => key === name)?.bytes ?? 0;
			const file = { name: `${name}.pak`, size, command: `packice pack "Data/${name}"` };
			button.onclick = () =>
				save(file, (options) => session.core.produce("packFolder", name, options)).then(showWarnings, report);
			return button;
		});
		byId("packable").replaceChildren(...(buttons.length > 0 ? buttons : ["No top-level folder is open."]));
	});
}
