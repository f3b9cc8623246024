import { effect, untracked } from "@preact/signals-core";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { byId, fill, slot } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { formatCount, formatDuration } from "../../ui/format.ts";
import { runJob } from "../../ui/job.ts";
import { clearNotices, describe, report } from "../../ui/notices.ts";
import { download } from "../../ui/save.ts";
import { bind } from "../../ui/state.ts";
import type { Session } from "../session.ts";
import { lendPattern, Search, workersFor } from "./search.ts";
import type { Finder } from "./state.ts";

const shownFinds = 14;

const wordsOf = ({ words, wordsFile }: Finder): Blob => wordsFile ?? new Blob([words]);

/** The Find paths tab. Finds outlive a stop, another search and the visit. */
export function setUpFindPanel(session: Session): void {
	const { state } = session;
	const panel = byId("panel-find");
	setUpChoices(session, panel);
	setUpFinds(session, panel);
	let running: Search | undefined;

	async function start(): Promise<void> {
		const search = await prepare(session);
		if (!search || running || !session.working) return;
		running = search.search;
		await search.run().finally(() => {
			running = undefined;
		});
	}

	byId("find-start").onclick = () => (running ? running.stop() : start().catch(report));
	effect(() => {
		const { search } = state;
		// Closing the game clears the search, which must not run on unseen.
		if (!search) running?.stop();
		const { about = "", progress = "", finds = [], doubts = [], known = [] } = search ?? {};
		byId("find-start").textContent = search?.running ? "Stop" : "Start";
		slot(panel, "results").hidden = !search?.running && !progress;
		slot(panel, "known-card").hidden = known.length === 0;
		fill(panel, {
			about,
			found: progress ? `Paths found: ${formatCount(finds.length)}` : "Learning…",
			rate: progress,
			known: known.join("\n"),
			doubts: doubts.join("\n"),
			latest: finds.slice(-shownFinds).reverse().join("\n"),
		});
	});
}

function setUpChoices({ state, core }: Session, panel: HTMLElement): void {
	const change = (changes: Partial<Finder>) => state.set({ finder: { ...state.finder, ...changes } });
	const words = byId("find-words", HTMLTextAreaElement);
	const fields = {
		targets: byId("find-targets", HTMLSelectElement),
		mode: byId("find-mode", HTMLSelectElement),
		pasted: byId("find-pasted", HTMLTextAreaElement),
		template: byId("find-template", HTMLInputElement),
	};
	for (const name of ["targets", "mode", "pasted", "template"] as const) {
		bind(
			fields[name],
			() => state.finder[name],
			(value) => change({ [name]: value }),
		);
	}
	bind(
		words,
		() => state.finder.words,
		(typed) => change({ words: typed, wordsFile: undefined }),
	);
	acceptChosen("find-words-file", async ([chosen]) => change({ words: "", wordsFile: chosen?.file }));

	const estimate = Answer.to({
		wanted: () => state.tab === "find",
		question: () => (state.finder.mode === "template" && state.finder.template ? state.finder : undefined),
		ask: (finder, options) =>
			core.call("findEstimate", lendPattern(core, finder.template, wordsOf(finder)), options).then(
				({ candidates, seconds }) =>
					`Candidates: ${formatCount(candidates)}. Time: ${formatDuration(seconds / workersFor(0))}.`,
				(error: unknown) => {
					if (error instanceof Failure) return describe(error, "Not yet");
					throw error;
				},
			),
	});
	effect(() => {
		const { targets, mode, wordsFile } = state.finder;
		slot(panel, "pasting").hidden = targets !== "pasted";
		slot(panel, "templating").hidden = mode !== "template";
		words.placeholder = wordsFile ? `Using ${wordsFile.name}` : "";
		fill(panel, { estimate: estimate.value ?? "" });
	});
}

/** The finds of every search so far. */
function setUpFinds({ state, core, names }: Session, panel: HTMLElement): void {
	// The core writes the list, and so gives a type to each find that was stored without one.
	byId("find-save").onclick = () =>
		core
			.call("hashAll", { text: names.finds.toSorted().join("\n"), rule: "", line: 0, format: "list" })
			.then((lines) => download("found-paths.txt", new Blob([lines])), report);
	byId("find-forget").onclick = () => {
		if (confirm("Forget every path that has been found in this browser?")) names.forgetFinds().catch(report);
	};
	effect(() => {
		slot(panel, "kept").hidden = names.finds.length === 0;
		fill(panel, { total: `Finds from all searches, kept in this browser: ${formatCount(names.finds.length)}` });
	});
	// New names make the explorer search again, so Go is told of finds as soon as they can be seen, and not before.
	effect(() => {
		if (names.finds.length > 0 && state.tab !== "find") untracked(() => names.tellFinds().catch(report));
	});
}

interface Prepared {
	search: Search;
	/** Runs the search until it ends or is stopped. */
	run(): Promise<void>;
}

/** Gathers the IDs for a search. There is no search if all of them have paths already. */
async function prepare({ state, core, names }: Session): Promise<Prepared | undefined> {
	clearNotices();
	const { finder } = state;
	const automatic = finder.mode === "automatic";
	// An empty template would mean the automatic search; a blank one is refused with its reason.
	const template = automatic ? "" : finder.template || " ";
	await names.tellFinds();
	const { result, output } = await runJob("Gathering IDs", (options) =>
		core.produce("findTask", { targets: finder.targets, pasted: finder.pasted, automatic }, options),
	);
	const started = performance.now();
	const { about, platform, known } = result;
	if (result.targets === 0) {
		state.set({ search: { about, known, progress: "", running: false, finds: [], doubts: [] } });
		return undefined;
	}
	const show = (stage: string, running: boolean) => {
		const seconds = (performance.now() - started) / 1000;
		const rate = `${(search.tried / seconds / 1e6).toFixed(1)} million a second on ${search.workers.length} cores`;
		const progress = `${stage} ${formatCount(search.tried)} tried in ${Math.round(seconds)} s, ${rate}.`;
		if (state.search)
			state.set({
				search: { about, known, progress, running, finds: [...new Set(search.finds)], doubts: [...search.doubts] },
			});
	};
	const search = new Search({ task: output, platform, template, words: wordsOf(finder) }, (finds) => {
		if (finds.length > 0) names.keepFinds(finds);
		show("Searching:", true);
	});
	async function run(): Promise<void> {
		state.set({ search: { about, known, progress: "", running: true, finds: [], doubts: [] } });
		let ending = "Stopped:";
		try {
			await search.run();
			ending = "Finished:";
		} finally {
			show(ending, false);
		}
	}
	return { search, run };
}
