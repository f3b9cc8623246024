// One live example in another site's frame. It opens no files, and neither reads nor writes the browser's storage.
import { wake } from "../manual/examples.ts";
import { copyOnClick } from "../ui/copy.ts";
import { Core } from "../ui/core.ts";
import { byId, slot } from "../ui/dom.ts";
import { report, showNote } from "../ui/notices.ts";

async function show(): Promise<void> {
	const core = new Core("explorer");
	const link = location.hash ? await core.call("readLink", location.hash) : {};
	if (!link.system) {
		showNote("This address holds no example. In the playground, choose Copy embed code.");
		return;
	}
	const form = byId("embedded", HTMLFormElement);
	form.dataset.system = link.system;
	for (const name of ["definition", "contents"] as const) {
		slot(form, name, HTMLTextAreaElement).defaultValue = link[name] ?? "";
	}
	for (const name of ["show", "from"] as const) {
		const chosen = link[name];
		if (chosen) slot(form, name).append(new Option(chosen, chosen, true, true));
	}
	form.hidden = false;
	wake(form, { core, atOnce: true });
}

addEventListener("hashchange", () => location.reload());
copyOnClick();
show().catch(report);
