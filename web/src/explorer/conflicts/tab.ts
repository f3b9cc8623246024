import { computed, effect, untracked } from "@preact/signals-core";
import type { ConflictsPage, ConflictsRequest, ContestRow } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, showState, slot, updateList } from "../../ui/dom.ts";
import { formatCount } from "../../ui/format.ts";
import { report } from "../../ui/notices.ts";
import { bind, bindChecked } from "../../ui/state.ts";
import { drawResource, drawUnreadable } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { offerPair } from "../viewer/change-rows.ts";
import { drawModCard, drawSource, updateSources } from "./source-cards.ts";

/** The Conflicts tab: a card for each mod, and the resources that they contest. */
export function setUpConflictsTab(session: Session): void {
	const { state, core } = session;
	const conflicts = Answer.to({
		label: "Finding conflicts",
		wanted: () => state.tab === "conflicts",
		question: () =>
			session.about({
				text: state.contestSearch,
				source: state.contestSource,
				hideIdentical: state.hideIdentical,
				further: state.furtherContests,
			}),
		ask: (request: ConflictsRequest, options) =>
			core.call("conflicts", request, { ...options, background: request.learn }),
		improve: (request, page) => (page.unread > 0 ? { ...request, learn: true } : undefined),
	});
	setUpControls(session);
	byId("find-conflicts").onclick = () => {
		byId("tab-conflicts").focus();
		conflicts.retry();
	};

	effect(() => {
		const page = conflicts.stopped ? undefined : conflicts.value;
		const unfinished = !!page?.unread && !conflicts.waiting && !conflicts.improving;
		byId("find-conflicts").hidden = !conflicts.stopped && !unfinished;
		byId("find-conflicts").textContent = unfinished ? "Go on comparing" : "Find the conflicts";
	});
	const shown = computed(() => (conflicts.stopped ? undefined : conflicts.value));
	effect(() => {
		const page = shown.value;
		untracked(() => drawSources(session, page));
		drawContests(session, page);
	});
}

function setUpControls(session: Session): void {
	const { state } = session;
	bind(
		byId("contest-search", HTMLInputElement),
		() => state.contestSearch,
		(contestSearch) => state.set({ contestSearch }),
	);
	bind(
		byId("contest-source", HTMLSelectElement),
		() => state.contestSource,
		(contestSource) => state.set({ contestSource }),
	);
	bindChecked(
		byId("hide-identical", HTMLInputElement),
		() => state.hideIdentical,
		(hideIdentical) => state.set({ hideIdentical }),
	);
	slot(byId("contested"), "further").onclick = () => state.set({ furtherContests: state.furtherContests + 1 });
	const modsFrom = byId("mods-from", HTMLInputElement);
	modsFrom.onchange = () => {
		if (modsFrom.reportValidity()) session.adjust(() => ({ modsFrom: Number(modsFrom.value) })).catch(report);
	};
}

function drawSources(session: Session, page: ConflictsPage | undefined): void {
	const { summary = "", unreadable = [], mods = [], others = [] } = page ?? {};
	byId("conflicts-summary").textContent = summary;
	const modsFrom = byId("mods-from", HTMLInputElement);
	if (page && !(modsFrom.matches(":focus") && page.unread)) modsFrom.valueAsNumber = page.firstMod;
	byId("conflicts-unreadable").replaceChildren(...unreadable.map(drawUnreadable));
	updateSources(byId("mod-cards"), mods, (card) => drawModCard(session, card));
	const rest = fill(byId("other-packages"), { count: `(${formatCount(others.length)})` });
	rest.hidden = others.length === 0;
	updateSources(slot(rest, "list"), others, (card) => drawSource(session, "package-line", card));
	const source = byId("contest-source", HTMLSelectElement);
	const loading = mods.filter((card) => card.standing).map(({ name }) => name);
	updateList(source, ["", ...loading], (name) => new Option(name || "Any source", name));
	source.value = session.state.contestSource;
}

function drawContests(session: Session, page: ConflictsPage | undefined): void {
	const { contested = 0, contests = [], more = "" } = page ?? {};
	const section = fill(byId("contested"), { more });
	section.hidden = contested === 0;
	slot(section, "none").hidden = contests.length > 0;
	updateList(slot(section, "list"), contests, (contest) => drawContest(session, contest));
}

function drawContest(session: Session, contest: ContestRow): HTMLElement {
	const item = fill(drawResource(session, "contest", contest.listed), { folded: contest.folded });
	slot(item, "identical").hidden = !contest.identical;
	const chain = contest.chain.map(({ source, state, reason, likeness = "" }, i) => {
		const link = make("contender", { source, reason });
		showState(slot(link, "state"), state);
		showState(slot(link, "likeness"), likeness);
		offerPair(session, slot(link, "pair"), contest.pairs[i]);
		return link;
	});
	slot(item, "chain").replaceChildren(...chain);
	return item;
}
