import { effect } from "@preact/signals-core";
import type { ComparePage, CompareRequest, DifferenceSection } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, make, slot, updateList } from "../../ui/dom.ts";
import { acceptChosen, type PlacedFile } from "../../ui/drop.ts";
import { formatCount } from "../../ui/format.ts";
import { clearNotices, report } from "../../ui/notices.ts";
import { save } from "../../ui/save.ts";
import { bind, bindChecked } from "../../ui/state.ts";
import { optionGroup } from "../../ui/tree.ts";
import { drawResource, drawUnreadable } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { type Explorer, sourceNames } from "../state.ts";
import { offerPair } from "../viewer/change-rows.ts";
import { chosenFiles } from "./state.ts";

/** The Compare tab: what is open against other files, or one of its sources against another. */
export function setUpCompareTab(session: Session): void {
	const { state, core } = session;
	setUpSides(session);
	bind(
		byId("difference-search", HTMLInputElement),
		() => state.differenceSearch,
		(differenceSearch) => state.set({ differenceSearch }),
	);

	function request(): CompareRequest | undefined {
		const { sides, other, differenceSearch: text, furtherDifferences: further } = state;
		if (other && sides.otherSource === chosenFiles)
			return { ...sides, otherSource: "", other: other.drop, text, further };
		return sides.source && sides.otherSource ? { ...sides, other: null, text, further } : undefined;
	}
	let last = { other: state.other, sides: state.sides };
	effect(() => {
		if (!state.other) last = { ...last, other: undefined };
	});
	const comparison = Answer.to({
		label: "Comparing",
		wanted: () => state.tab === "compare",
		question: () => session.about(request()),
		async ask(question, options) {
			const { other, sides } = state;
			try {
				const page = await core.call("compare", question, { ...options, background: question.learn });
				last = { other, sides };
				return page;
			} catch (error) {
				// Files that are refused leave the last comparison as it was.
				if (error instanceof Failure && other !== last.other && last.other && state.other === other) {
					report(error);
					state.set(last);
				}
				throw error;
			}
		},
		improve: (question, page) => (page.unread > 0 ? { ...question, learn: true } : undefined),
	});
	byId("compare-again").onclick = () => {
		clearNotices();
		comparison.retry();
	};
	async function saveAs(format: string): Promise<void> {
		const question = request();
		if (!question || !(await comparison.settled())) return;
		await save({ name: `differences.${format}` }, (options) =>
			core.produce("exportDifferences", { ...question, format }, options),
		);
		// Saving has read what was left.
		if (comparison.value?.unread) comparison.retry();
	}
	for (const button of document.querySelectorAll<HTMLButtonElement>("[data-differences]")) {
		button.onclick = () => saveAs(button.dataset.differences ?? "").catch(report);
	}
	effect(() => {
		const page = comparison.stopped ? undefined : comparison.value;
		byId("comparison").hidden = !page;
		byId("no-comparison").hidden = !!page;
		byId("compare-again").hidden = !comparison.stopped;
		byId("compare-on").hidden = !page?.unread || comparison.waiting || comparison.improving;
		if (page) draw(session, page);
	});
	byId("compare-on").onclick = () => {
		byId("tab-compare").focus();
		comparison.retry();
	};
}

function setUpSides(session: Session): void {
	const { state } = session;
	const source = byId("compare-source", HTMLSelectElement);
	const other = byId("compare-other", HTMLSelectElement);
	const change = (sides: Partial<Explorer["sides"]>) => {
		clearNotices();
		state.set({ sides: { ...state.sides, ...sides } });
	};
	const receive = (files: PlacedFile[]) => session.addFiles(files, { compare: true });
	acceptChosen("compare-files", receive);
	acceptChosen("compare-folder", receive);
	source.onchange = () => change({ source: source.value });
	other.onchange = () => {
		// One open source can only be compared with another, so offer the one that loads before it.
		const names = sourceNames(state.overview);
		const at = names.indexOf(other.value);
		const neighbour = at < 0 ? "" : (names[at - 1] ?? names[at + 1] ?? "");
		change({ otherSource: other.value, source: state.sides.source || neighbour });
	};
	for (const otherIsOlder of [true, false]) {
		bindChecked(
			byId(otherIsOlder ? "other-is-older" : "open-is-older", HTMLInputElement),
			() => state.sides.otherIsOlder === otherIsOlder,
			() => change({ otherIsOlder }),
		);
	}
	effect(() => {
		if (state.tab !== "compare") return;
		const names = sourceNames(state.overview);
		const open = () => optionGroup("Open now", names.length > 1 ? names.map((name) => new Option(name)) : []);
		const chosen = optionGroup("Chosen", state.other ? [new Option(state.other.title, chosenFiles)] : []);
		source.replaceChildren(source.options[0] ?? "", ...open());
		other.replaceChildren(other.options[0] ?? "", ...chosen, ...open());
		return effect(() => {
			source.value = state.sides.source;
			other.value = state.sides.otherSource;
		});
	});
}

function draw(session: Session, page: ComparePage): void {
	const comparison = fill(byId("comparison"), { summary: page.summary, older: page.older, newer: page.newer });
	byId("difference-tools").hidden = page.same;
	slot(comparison, "none").hidden =
		page.same || page.unread > 0 || page.sections.length > 0 || !session.state.differenceSearch;
	slot(comparison, "problems").replaceChildren(...page.problems.map(drawUnreadable));
	updateList(slot(comparison, "sections"), page.sections, (section) => drawSection(session, section));
}

function drawSection(session: Session, { mod, title, note, total, rows, more }: DifferenceSection): HTMLElement {
	const section = make("differences", { title, note, more, total: formatCount(total) });
	slot(section, "affected").hidden = !mod;
	slot(section, "title").classList.toggle("mono", mod);
	const lines = rows.map((row) => {
		const line = fill(drawResource(session, "difference", row.listed), { what: row.what, note: row.note });
		slot(line, "name", HTMLButtonElement).disabled = !row.open;
		slot(line, "what").dataset.change = row.change;
		offerPair(session, slot(line, "pair"), row.pair);
		return line;
	});
	slot(section, "further").onclick = () =>
		session.state.set({ furtherDifferences: session.state.furtherDifferences + 1 });
	slot(section, "rows").replaceChildren(...lines);
	return section;
}
