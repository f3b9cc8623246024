import { computed, effect, signal } from "@preact/signals-core";
import type { Arrangement, Choice, Drop, Opened, Overview, Spot } from "../core/api.gen.ts";
import { Answer } from "../ui/answer.ts";
import { type CallOptions, Core } from "../ui/core.ts";
import type { PlacedFile } from "../ui/drop.ts";
import { runJob } from "../ui/job.ts";
import { Names } from "../ui/names.ts";
import { clearNotices, report, showFaults, showNotes } from "../ui/notices.ts";
import { createState } from "../ui/state.ts";
import { Turns } from "../ui/turns.ts";
import { unpackArchives } from "./archives.ts";
import { chosenFiles } from "./compare/state.ts";
import { History } from "./history.ts";
import { Projects } from "./project/projects.ts";
import { type Explorer, initial, isWhatIf, noDialogs, noQuery, noWork, refit, sourceNames } from "./state.ts";
import { Typing } from "./text/typing.ts";
import { Labels } from "./viewer/labels.ts";

type Purpose = Pick<Drop, "build" | "compare" | "sheets" | "missing">;

/** The explorer's state, and the actions that change it. The panes share it and know nothing of each other. */
export class Session {
	// A service worker has saved the whole site, so that there is no download to get ahead of.
	readonly core = new Core("explorer", !navigator.serviceWorker?.controller);
	readonly state = createState(initial());
	readonly names = new Names(this.core);
	readonly labels = new Labels(this.core, {
		inTurn: (change) => this.inTurn(change),
		show: (overview) => this.#show(overview),
	});
	readonly projects = new Projects(this.core);
	readonly typing = new Typing(this.core, this.projects);
	readonly history = new History(this.state, () => this.close());
	/** What a browser gave with a drop, to open it again by. */
	readonly handles = new WeakMap<Drop, Promise<FileSystemHandle[]>>();
	#turns = new Turns();
	#lastDeath = Number.NEGATIVE_INFINITY;

	#game = computed(() => this.state.overview && [this.state.overview, this.names.version]);
	#from = computed(() => this.state.query.from);

	#browsed = signal<Overview | undefined>(undefined);

	/** The first rows of the query, and how many there are. */
	readonly rows = Answer.to({
		label: "Searching",
		wanted: () => this.state.tab === "resources" && !this.state.query.inside,
		question: () => this.about({ query: this.state.query, start: 0, count: 120 }),
		ask: (request, options) => this.core.call("rows", request, options),
	});

	/** The chosen resource. Its choice is the very copy that actions act on. */
	readonly detail = Answer.to({
		question: () => this.about(this.state.choice && { ...this.state.choice, from: this.#from.value }),
		ask: (choice, options) => this.core.call("detail", choice, options),
	});

	/** takeExtras acts on what a drop brings besides a game. It is passed in because it uses the tabs, which use this. */
	constructor(private readonly takeExtras: (session: Session, opened: Opened, drop: Drop) => Promise<void>) {
		effect(() => {
			if (this.state.tab === "resources") this.#browsed.value = this.state.overview;
		});
		Answer.to({
			label: "Indexing names",
			question: () => (this.names.version > 0 ? this.about({}) : undefined),
			ask: (nothing, options) => this.core.call("prepare", nothing, { ...options, background: true }),
		});
		this.core.onDeath = (fault) => {
			// Twice in quick succession means that reopening is what kills it.
			const again = performance.now() - this.#lastDeath < 20_000;
			this.#lastDeath = performance.now();
			if (again) this.close();
			else this.#restore().catch(report);
			const fix = this.state.overview
				? "It has been started again with what was open."
				: "Try again. If it ran out of memory, open fewer files at a time.";
			showFaults([{ ...fault, fix: `Your files are untouched. ${fix}` }]);
		};
	}

	/** The overview as the Resources tab last had it, so that a what-if elsewhere does not wait for that to be drawn. */
	get browsed(): Overview | undefined {
		return this.#browsed.value;
	}

	/** A question about the open game, which is asked again when the game or its names change. */
	about<Question>(question: Question): Question | undefined {
		return this.#game.value ? question : undefined;
	}

	/** Lays a drop over what is open, after any drop that is still loading. */
	add(drop: Drop): Promise<void> {
		return this.inTurn(() => this.#open(drop));
	}

	/**
	 * With compare, a game's files become the other side of the comparison. With sheets, only sheets are taken.
	 * With build, resources join the project even if no game is open.
	 * With missing, the files only name inputs that could not be opened again.
	 */
	addFiles(files: PlacedFile[], { handles, ...purpose }: Purpose & { handles?: Promise<FileSystemHandle[]> } = {}) {
		return this.inTurn(async () => {
			const lent = await runJob("Listing files", (options) => this.core.lendMany(files, options));
			const drop = { files: lent, ...purpose };
			if (handles) this.handles.set(drop, handles);
			await this.#open(drop);
		});
	}

	async #open(drop: Drop): Promise<void> {
		const { state } = this;
		if (!drop.missing) clearNotices();
		// A dialog would hide what the drop has to say, and go on showing what it replaces.
		state.set(noDialogs);
		// Mods are applied as a game opens, and what comes of that depends on the type table.
		await this.labels.supply();
		const open = () => runJob("Opening", (options) => this.core.call("open", drop, options));
		let opened = await open();
		if (opened.packed.length > 0) {
			drop.unpacked = await unpackArchives(this.core, opened.packed);
			opened = await open();
		}
		showFaults(opened.problems);
		showNotes(opened.notes);
		if (opened.changed) {
			this.#show(opened.overview ?? undefined, { drops: [...state.drops, drop], ...(opened.mods && { tab: "mods" }) });
		}
		if (opened.other) {
			state.set({ other: { title: opened.other, drop }, sides: { ...state.sides, otherSource: chosenFiles } });
		}
		await this.takeExtras(this, opened, drop);
	}

	/** False on the first screen. */
	get working(): boolean {
		return !!this.state.overview || this.state.tab !== "resources";
	}

	/** Changes the what-if or where mods start, after any change that is under way. */
	adjust(change: (settings: Arrangement) => Arrangement): Promise<void> {
		return this.inTurn(async () => {
			clearNotices();
			const settings = this.state.overview?.settings ?? {};
			this.#show(await this.core.call("adjust", { ...settings, ...change(settings) }));
		});
	}

	/** Takes up the settings of an earlier visit. Resolves to those that do not fit what is open. */
	resume(earlier: Arrangement): Promise<Arrangement> {
		return this.inTurn(async () => {
			const { overview, rest, notes } = await this.core.call("resume", earlier);
			this.#show(overview);
			showNotes(notes);
			return rest;
		});
	}

	/** Takes a step of the what-if, which Undo can take back. */
	suppose(step: () => Promise<Overview>): Promise<void> {
		return this.inTurn(async () => {
			clearNotices();
			const before = this.state.overview?.settings ?? {};
			const overview = await step();
			this.#show(overview);
			if (isWhatIf(overview)) this.state.set({ earlierWhatIfs: [...this.state.earlierWhatIfs, before] });
		});
	}

	/** Shows the game with the project applied or without it, whichever the user now wants. */
	showProject(): Promise<void> {
		return this.inTurn(async () => {
			const { overview, previewing } = this.state;
			if (!overview || (!overview.staged && !previewing)) return;
			const { textReport } = this.state;
			const show = (options: CallOptions) => this.projects.ask("showProject", previewing, options);
			this.#show(await runJob("Applying the project", show), { textReport });
		});
	}

	/** Changes to what Go holds are made one at a time, in the order that the user asked for them. */
	inTurn<T>(change: () => Promise<T>): Promise<T> {
		return this.#turns.take(change);
	}

	#show(overview: Overview | undefined, more: Partial<Explorer> = {}): void {
		const { state } = this;
		if (!overview) {
			state.set(noWork());
			return;
		}
		const among = (source: string) => ([chosenFiles, ...sourceNames(overview)].includes(source) ? source : "");
		state.set({
			...noDialogs,
			...refit(state, overview),
			textReport: undefined,
			...more,
			overview,
			earlierWhatIfs: isWhatIf(overview) ? state.earlierWhatIfs : [],
			sides: { ...state.sides, source: among(state.sides.source), otherSource: among(state.sides.otherSource) },
			finder: state.overview ? state.finder : { ...state.finder, targets: "game" },
		});
	}

	#restore(): Promise<void> {
		const { state } = this;
		const { worker } = state;
		this.names.lost();
		this.labels.lost();
		this.projects.lost();
		return this.inTurn(async () => {
			await this.labels.supply();
			const log = { drops: state.drops, settings: state.overview?.settings ?? {} };
			const overview = await runJob("Opening", (options) => this.core.call("restore", log, options)).catch((error) => {
				// If the new worker died too, the game has been closed already, and the notice of that must stay.
				if (state.worker === worker) this.close();
				throw error;
			});
			state.set({ overview: overview ?? undefined, worker: state.worker + 1 });
			void this.names.supply();
			this.typing.resume();
		});
	}

	close(): void {
		const { state } = this;
		this.core.stop();
		this.names.lost();
		this.labels.lost();
		this.projects.lost();
		this.core.start();
		this.typing.resume();
		clearNotices();
		state.set({ ...noWork(), worker: state.worker + 1, finder: { ...state.finder, targets: "list" } });
	}

	ask(changes: Partial<Explorer["query"]>): void {
		const query = { ...this.state.query, ...changes };
		this.state.set({ query: { ...query, needs: query.needs && { ...query.needs, from: query.from } } });
	}

	/** Lists a copy with all that it needs. */
	showNeeds(choice: Choice): void {
		const { from } = this.state.query;
		this.history.go({ query: { ...noQuery, from, needs: { ...choice, from } } });
	}

	/** Opens a resource at a spot inside it. */
	showSpot(choice: Choice, spot: Spot): void {
		this.history.go({ tab: "resources", choice: { ...choice, spot: { ...spot, visit: Math.random() } } });
	}

	/** Shows one resource in the table and explains it. */
	reveal(choice: Choice): void {
		this.history.go({ tab: "resources", query: { ...noQuery, text: choice.name }, choice });
	}
}
