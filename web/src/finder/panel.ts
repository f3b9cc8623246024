import type { Session } from "../explorer/session.ts";
import { Failure } from "../ui/core.ts";
import { byId, fill, slot } from "../ui/dom.ts";
import { acceptChosen } from "../ui/drop.ts";
import { formatCount, formatDuration } from "../ui/format.ts";
import { Latest, runJob } from "../ui/job.ts";
import { clearNotices, report } from "../ui/notices.ts";
import { download } from "../ui/save.ts";
import { lendPattern, Search, workersFor } from "./search.ts";

const shownFinds = 14;

/** The Find paths tab. Finds outlive a stop, another search and a reopening of the game. */
export class FindPanel {
	#panel = byId("panel-find");
	#targets = byId("find-targets", HTMLSelectElement);
	#mode = byId("find-mode", HTMLSelectElement);
	#template = byId("find-template", HTMLInputElement);
	#typedWords = byId("find-words", HTMLTextAreaElement);
	#wordsFile?: File;
	#latest = new Latest();
	#finds = new Set<string>();
	#recent: string[] = [];
	#saved = 0;
	/** Finds that the explorer has not been told of. */
	#untold: string[] = [];
	#search?: Search;

	constructor(private readonly session: Session) {
		this.#panel.addEventListener("input", ({ target }) => {
			if (target === this.#typedWords) this.#useWords(undefined);
			else this.#showChoices();
		});
		acceptChosen("find-words-file", async ([chosen]) => this.#useWords(chosen?.file));
		byId("find-start").onclick = () => (this.#search ? this.#search.stop() : this.#run().catch(report));
		byId("find-save").onclick = () => {
			download("found-paths.txt", new Blob([...this.#finds].sort().map((line) => `${line}\n`)));
			this.#saved = this.#finds.size;
		};
		addEventListener("beforeunload", (event) => this.#finds.size > this.#saved && event.preventDefault());
		session.on("game", () => {
			this.#targets.value = session.overview ? "game" : "list";
			this.#showChoices();
			this.#untold = [...this.#finds];
			this.#tell();
		});
		session.on("tab", () => {
			if (!session.overview && this.#targets.value === "game") this.#targets.value = "list";
			this.#tell();
		});
	}

	/** Renaming makes the explorer search again, so it is told as soon as it can be seen, and not before. */
	#tell(): void {
		if (this.#untold.length === 0 || this.session.tab === "find") return;
		const finds = this.#untold.splice(0);
		this.session.core.call("adoptFinds", finds).then((named) => named && this.session.renamed(), report);
	}

	#useWords(file: File | undefined): void {
		this.#wordsFile = file;
		if (file) this.#typedWords.value = "";
		this.#typedWords.placeholder = file ? `Using ${file.name}` : "";
		this.#showChoices();
	}

	get #words(): Blob {
		return this.#wordsFile ?? new Blob([this.#typedWords.value]);
	}

	#showChoices(): void {
		const templating = this.#mode.value === "template";
		slot(this.#panel, "pasting").hidden = this.#targets.value !== "pasted";
		slot(this.#panel, "templating").hidden = !templating;
		if (templating && this.#template.value) this.#estimate().catch(report);
		else fill(this.#panel, { estimate: "" });
	}

	async #estimate(): Promise<void> {
		const { core } = this.session;
		try {
			const pattern = lendPattern(core, this.#template.value, this.#words);
			const { candidates, seconds } = await core.call("findEstimate", pattern, { signal: this.#latest.next() });
			fill(this.#panel, {
				estimate: `Candidates: ${formatCount(candidates)}. Time: ${formatDuration(seconds / workersFor(0))}.`,
			});
		} catch (error) {
			if (!(error instanceof Failure)) throw error;
			fill(this.#panel, { estimate: error.faults.map(({ cause, fix }) => `Not yet: ${cause}. ${fix}`).join(" ") });
		}
	}

	async #run(): Promise<void> {
		clearNotices();
		const automatic = this.#mode.value === "automatic";
		// An empty template would mean the automatic search; a blank one is refused with its reason.
		const template = automatic ? "" : this.#template.value || " ";
		const request = { targets: this.#targets.value, pasted: byId("find-pasted", HTMLTextAreaElement).value, automatic };
		await this.session.names.supply();
		const { result, output } = await runJob("Gathering IDs", (options) =>
			this.session.core.produce("findTask", request, options),
		);
		if (this.#search) return;
		const started = performance.now();
		const show = (state: string) => {
			const seconds = (performance.now() - started) / 1000;
			const rate = `${(search.tried / seconds / 1e6).toFixed(1)} million a second on ${search.workers.length} cores`;
			fill(this.#panel, {
				found: `Paths found: ${formatCount(this.#finds.size)}`,
				rate: `${state} ${formatCount(search.tried)} tried in ${Math.round(seconds)} s, ${rate}.`,
				latest: this.#recent.join("\n"),
			});
			byId("find-save").hidden = this.#finds.size === 0;
		};
		const search = new Search({ task: output, template, words: this.#words }, (finds) => {
			this.#keep(finds);
			show("Searching:");
		});
		this.#search = search;
		fill(this.#panel, { about: result, found: "Learning…", rate: "" });
		slot(this.#panel, "results").hidden = false;
		byId("find-start").textContent = "Stop";
		let ending = "Stopped:";
		try {
			await search.run();
			ending = "Finished:";
		} finally {
			this.#search = undefined;
			byId("find-start").textContent = "Start";
			show(ending);
		}
	}

	#keep(finds: string[]): void {
		const fresh = finds.filter((line) => !this.#finds.has(line));
		for (const line of fresh) {
			this.#finds.add(line);
			this.#untold.push(line);
		}
		this.#recent = [...fresh.slice(-shownFinds).reverse(), ...this.#recent].slice(0, shownFinds);
		this.#tell();
	}
}
