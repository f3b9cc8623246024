import type { ComparePage, DifferenceSection, Drop } from "../core/api.gen.ts";
import { byId, fill, make, slot } from "../ui/dom.ts";
import { acceptChosen, type PlacedFile } from "../ui/drop.ts";
import { formatCount } from "../ui/format.ts";
import { Latest, runJob } from "../ui/job.ts";
import { clearNotices, report } from "../ui/notices.ts";
import { flatten, optionGroup } from "../ui/tree.ts";
import { drawResource, drawUnreadable } from "./resource-line.ts";
import type { Session } from "./session.ts";
import { whileShown } from "./tabs.ts";

/** The value of the option for chosen files, which no source's name can be. */
const chosenFiles = "/";

/** The Compare tab: what is open against other files, or one of its sources against another. */
export function setUpCompareTab(session: Session): void {
	const latest = new Latest();
	const source = byId("compare-source", HTMLSelectElement);
	const other = byId("compare-other", HTMLSelectElement);
	const otherIsOlder = byId("other-is-older", HTMLInputElement);
	const search = byId("difference-search", HTMLInputElement);
	let chosen: { title: string; drop: Drop } | undefined;

	const listSides = () => {
		const names = flatten(session.overview?.tree ?? []).flatMap((node) => node.sources.map(({ name }) => name));
		const open = () => optionGroup("Open now", names.length > 1 ? names.map((name) => new Option(name)) : []);
		relist(source, open());
		relist(other, [...optionGroup("Chosen", chosen ? [new Option(chosen.title, chosenFiles)] : []), ...open()]);
	};
	const refresh = async () => {
		const drop = other.value === chosenFiles ? chosen?.drop : undefined;
		if (!drop && !(source.value && other.value)) {
			latest.next();
			showNothing(false);
			return;
		}
		const request = {
			source: source.value,
			other: drop ?? null,
			otherSource: drop ? "" : other.value,
			otherIsOlder: otherIsOlder.checked,
			text: search.value,
		};
		const compare = latest.job(
			"Comparing",
			(options) => session.core.call("compare", request, options),
			() => showNothing(true),
		);
		draw(session, await compare);
	};
	const changed = () => {
		clearNotices();
		refresh().catch(report);
	};
	const receive = async (files: PlacedFile[]) => {
		const tops = new Set(files.map(({ path }) => path.split("/")[0]));
		const lent = await runJob("Listing files", ({ signal }) => session.core.lendMany(files, signal));
		chosen = { title: [...tops].join(", "), drop: { files: lent } };
		listSides();
		other.value = chosenFiles;
		changed();
	};

	acceptChosen("compare-files", receive);
	acceptChosen("compare-folder", receive);
	session.on("game", () => {
		if (!session.overview) [chosen, search.value] = [undefined, ""];
		listSides();
	});
	whileShown(session, "compare", refresh);
	for (const control of [source, otherIsOlder, byId("open-is-older")]) control.onchange = changed;
	other.onchange = () => {
		// One open source can only be compared with another, so offer the one that loads before it.
		if (other.value && other.value !== chosenFiles && !source.value) {
			const at = [...source.options].findIndex(({ value }) => value === other.value);
			source.selectedIndex = at > 1 ? at - 1 : at + 1;
		}
		changed();
	};
	search.oninput = byId("compare-again").onclick = changed;
}

/** Replaces the options below the first, keeping the choice if it is still there. */
function relist(select: HTMLSelectElement, groups: HTMLElement[]): void {
	const { value } = select;
	select.replaceChildren(select.options[0] ?? "", ...groups);
	select.value = value;
	select.selectedIndex = Math.max(0, select.selectedIndex);
}

function showNothing(canRetry: boolean): void {
	byId("comparison").hidden = true;
	byId("no-comparison").hidden = false;
	byId("compare-again").hidden = !canRetry;
}

function draw(session: Session, page: ComparePage): void {
	const comparison = fill(byId("comparison"), { summary: page.summary, older: page.older, newer: page.newer });
	const search = byId("difference-search", HTMLInputElement);
	comparison.hidden = false;
	byId("no-comparison").hidden = true;
	search.hidden = page.same;
	slot(comparison, "none").hidden = page.same || page.sections.length > 0 || !search.value;
	slot(comparison, "problems").replaceChildren(...page.problems.map(drawUnreadable));
	slot(comparison, "sections").replaceChildren(...page.sections.map((section) => drawSection(session, section)));
}

function drawSection(session: Session, { mod, title, note, total, rows, more }: DifferenceSection): HTMLElement {
	const section = make("differences", { title, note, more, total: formatCount(total) });
	slot(section, "affected").hidden = !mod;
	slot(section, "title").classList.toggle("mono", mod);
	const lines = rows.map((row) => {
		const line = fill(drawResource(session, "difference", row), { what: row.what });
		slot(line, "name", HTMLButtonElement).disabled = !row.open;
		slot(line, "what").dataset.change = row.change;
		return line;
	});
	slot(section, "rows").replaceChildren(...lines);
	return section;
}
