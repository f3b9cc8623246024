import type { ConflictsPage, ContestRow } from "../core/api.gen.ts";
import { byId, fill, make, showState, slot } from "../ui/dom.ts";
import { formatCount } from "../ui/format.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { drawResource, drawUnreadable } from "./resource-line.ts";
import type { Session } from "./session.ts";
import { drawModCard, drawSource, replaceSources } from "./source-cards.ts";
import { whileShown } from "./tabs.ts";
import { WhatIf } from "./what-if.ts";

/** The Conflicts tab: a card for each mod, and the resources that they contest. */
export function setUpConflictsTab(session: Session): void {
	const whatIf = new WhatIf(session);
	const latest = new Latest();
	const search = byId("contest-search", HTMLInputElement);
	const source = byId("contest-source", HTMLSelectElement);
	const hideIdentical = byId("hide-identical", HTMLInputElement);
	const modsFrom = byId("mods-from", HTMLInputElement);
	const retry = byId("find-conflicts");
	let sourcesStale = true;

	const refresh = async () => {
		const request = { text: search.value, source: source.value, hideIdentical: hideIdentical.checked };
		const page = await latest.job(
			"Finding conflicts",
			(options) => session.core.call("conflicts", request, options),
			() => {
				clear();
				retry.hidden = false;
			},
		);
		retry.hidden = true;
		if (sourcesStale) drawSources(page, whatIf);
		sourcesStale = false;
		drawContests(session, page);
	};
	session.on("game", () => {
		sourcesStale = true;
		source.value = "";
		if (session.overview) return;
		search.value = "";
		clear();
	});
	whileShown(session, "conflicts", refresh);
	search.oninput = source.onchange = hideIdentical.onchange = () => refresh().catch(report);
	retry.onclick = () => {
		sourcesStale = true;
		refresh().catch(report);
	};
	modsFrom.onchange = () => {
		if (modsFrom.reportValidity()) session.assume(() => ({ modsFrom: Number(modsFrom.value) })).catch(report);
	};
}

function clear(): void {
	for (const id of ["conflicts-summary", "conflicts-unreadable", "mod-cards"]) byId(id).replaceChildren();
	for (const id of ["other-packages", "contested"]) byId(id).hidden = true;
}

function drawSources(page: ConflictsPage, whatIf: WhatIf): void {
	byId("conflicts-summary").textContent = page.summary;
	byId("mods-from", HTMLInputElement).valueAsNumber = page.firstMod;
	byId("conflicts-unreadable").replaceChildren(...page.unreadable.map(drawUnreadable));
	replaceSources(
		byId("mod-cards"),
		page.mods.map((card) => drawModCard(card, whatIf)),
	);
	const others = fill(byId("other-packages"), { count: `(${formatCount(page.others.length)})` });
	others.hidden = page.others.length === 0;
	replaceSources(
		slot(others, "list"),
		page.others.map((card) => drawSource("package-line", card, whatIf)),
	);
	const source = byId("contest-source", HTMLSelectElement);
	const loading = page.mods.filter((card) => card.standing).map((card) => new Option(card.name));
	source.replaceChildren(source.options[0] ?? "", ...loading);
}

function drawContests(session: Session, page: ConflictsPage): void {
	const section = fill(byId("contested"), { more: page.more });
	section.hidden = page.contested === 0;
	slot(section, "none").hidden = page.contests.length > 0;
	slot(section, "list").replaceChildren(...page.contests.map((contest) => drawContest(session, contest)));
}

function drawContest(session: Session, contest: ContestRow): HTMLElement {
	const item = fill(drawResource(session, "contest", contest), { folded: contest.folded });
	slot(item, "identical").hidden = !contest.identical;
	const chain = contest.chain.map(({ source, state, reason, likeness = "" }) => {
		const link = make("contender", { source, reason });
		showState(slot(link, "state"), state);
		showState(slot(link, "likeness"), likeness);
		return link;
	});
	slot(item, "chain").replaceChildren(...chain);
	return item;
}
