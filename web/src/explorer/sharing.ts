// Shares a resource, a conflict or a finding as a playground example. The user sees what the link holds first.
import { effect } from "@preact/signals-core";
import type { Finding, State as Link, StoryRequest } from "../core/api.gen.ts";
import { copyText } from "../ui/copy.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { runJob } from "../ui/job.ts";
import { report, showNote } from "../ui/notices.ts";
import { linkTo, siteURL } from "../ui/share.ts";
import type { Session } from "./session.ts";

const making = "Making the example";

async function show(session: Session, story: Link, isOwn = true): Promise<void> {
	const dialog = byId("story");
	slot(dialog, "open", HTMLAnchorElement).href = await linkTo(session.core, "playground/", story);
	slot(dialog, "stand-in").hidden = isOwn;
	const from = story.from ? `Partition or level: ${story.from}` : "";
	const shown = story.show ? `Resource: ${story.show}` : "";
	fill(dialog, { text: [story.definition, story.contents, shown, from].filter(Boolean).join("\n") });
	session.state.set({ sharing: true });
}

export async function shareResource(session: Session, request: StoryRequest): Promise<void> {
	const story = await runJob(making, (options) => session.core.call("story", request, options));
	if (story) await show(session, story);
	else showNote("The playground cannot show this conflict. Use Copy report instead.");
}

/** A finding that cannot be retold, such as a damaged file's, is shared through the manual's example of its kind. */
async function shareFinding(session: Session, { code, severity, message, hint, files, ids }: Finding): Promise<void> {
	const finding = { code, severity, message, hint, files, ids };
	const own = await runJob(making, (options) => session.core.call("findingStory", finding, options));
	if (own) return show(session, own);
	const examples: Record<string, Link> = await (await fetch(siteURL("docs/findings.json"))).json();
	const example = examples[code];
	if (example) await show(session, example, false);
	else showNote("The playground cannot show this kind of finding. Use Copy report instead.");
}

/** Gives a finding's card a button that shares it. */
export function offerSharing(session: Session, card: HTMLElement, finding: Finding): void {
	const button = make("share-example");
	button.onclick = () => shareFinding(session, finding).catch(report);
	slot(card, "actions").append(button);
}

export function setUpSharing(session: Session): void {
	const dialog = byId("story", HTMLDialogElement);
	const close = () => session.state.set({ sharing: false });
	effect(() => (session.state.sharing ? dialog.showModal() : dialog.close()));
	dialog.oncancel = close;
	byId("share-story").onclick = async () => {
		const detail = await session.detail.settled();
		if (detail) await shareResource(session, detail.choice).catch(report);
	};
	slot(dialog, "close").onclick = close;
	slot(dialog, "copy").onclick = () => {
		close();
		void copyText(slot(dialog, "open", HTMLAnchorElement).href, "the link");
	};
	for (const id of ["copy-report", "copy-mods-report"]) {
		byId(id).onclick = () =>
			runJob("Writing the report", (options) => session.core.call("helpReport", {}, options)).then(
				(text) => copyText(text, "the report"),
				report,
			);
	}
}
