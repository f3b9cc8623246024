// The user's projects, of which one is open.
//
// Go holds the open one. This gives it to each new worker, passes changes on in order, and keeps each in the browser.
// Before a change it takes up what other tabs have stored, so that two tabs add to one project and overwrite nothing.

import type { Methods, Options, ProjectAct, ProjectSummary } from "../../core/api.gen.ts";
import { type CallOptions, Cancelled, type Core, Failure } from "../../ui/core.ts";
import { report, showFaults, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";
import { Turns } from "../../ui/turns.ts";
import type { Batch } from "./batch.ts";
import { Desk } from "./desk.ts";
import { emptySummary, Held, noOptions } from "./held.ts";
import { alone, forgetProject, keepOpen, recallOpen } from "./kept.ts";
import { migrate } from "./migrating.ts";
import { type Listed, Shelf } from "./shelf.ts";

interface Changing {
	/** False if the change adds or removes no line of text, so that the Text tab can keep its list. */
	reloads?: boolean;
	/** Files to keep with the project, if it then needs them. */
	batch?: Batch;
	/** Called when the change has been kept, just before the state shows it. */
	onKept?: () => unknown;
	/** True if the calls need no game, so that they can be made again when their worker is closed or dies. */
	needsNoGame?: boolean;
}

export class Projects {
	#held = Held.of(emptySummary("My project", ""));
	readonly state = createState({
		key: this.#held.key,
		summary: this.#held.record.summary,
		/** The summary's options, or what the user has chosen since. */
		options: noOptions as Options,
		/** All that are stored, and the open one. The one used last comes first. */
		all: [] as Listed[],
		/** The games whose projects can be opened. It is undefined while no game is open, and then any can be. */
		games: undefined as string[] | undefined,
		/** Count the changes, and those that may have changed anything. */
		changes: 0,
		reloads: 0,
		kept: true,
	});
	#turns = new Turns();
	#shelf = new Shelf();
	#desk: Desk;
	/** The project that this tab had open before it was reloaded. */
	#openBefore = recallOpen();
	/** Projects that Go could not read, which are not opened again unasked. */
	#unreadable = new Set<string>();
	#usualGames?: string[];
	#changesUnderWay = 0;
	#optionsUnderWay = 0;

	constructor(private readonly core: Core) {
		this.#desk = new Desk(core);
		this.#turns
			.take(async () => {
				await migrate(core, (held) => this.#shelf.add(held));
				await this.#openUsual(this.#openBefore);
			})
			.catch(report);
		addEventListener("focus", () => this.lookAgain().catch(report));
	}

	/** The worker has gone, and its successor knows nothing. */
	lost(): void {
		this.#desk.clear();
	}

	/** True if leaving the page would lose something. */
	get atRisk(): boolean {
		const hasUnkeptFiles = this.#held.batchesInUse.some(({ stored }) => !stored);
		return this.#changesUnderWay > 0 || !this.#held.kept || hasUnkeptFiles || this.#shelf.hasUnkept;
	}

	/** True if the project has copies of files from an earlier visit. */
	get hasOldCopies(): boolean {
		return this.#held.batchesInUse.some((batch) => batch.isFromEarlier);
	}

	/** True if the project needs files that were too large to copy, and that were given before a reload. */
	get lacksFiles(): boolean {
		return this.#held.batchesInUse.length < this.#held.record.summary.batchesInUse.length;
	}

	suits({ game }: ProjectSummary): boolean {
		return this.state.games?.includes(game) ?? true;
	}

	/** The projects of every game, without an open one that nothing has been done to. */
	get stored(): Listed[] {
		return this.#shelf.listWith(this.#held);
	}

	/** The game's other projects, apart from copies of this one. */
	get others(): Listed[] {
		const { all, summary } = this.state;
		return all.filter((other) => other.summary.id !== summary.id && this.suits(other.summary));
	}

	/** Waits for the changes that are under way, and until Go has the project. */
	ready(): Promise<void> {
		return this.#turns.take(() => this.#load());
	}

	/** Calls a method that changes nothing. */
	async ask<M extends keyof Methods>(method: M, input: Methods[M]["input"], options?: CallOptions) {
		return (await this.produce(method, input, options)).result;
	}

	async produce<M extends keyof Methods>(method: M, input: Methods[M]["input"], options?: CallOptions) {
		await this.ready();
		return this.core.produce(method, input, options);
	}

	/** Makes calls that may change the project, and keeps what they did. */
	change<T>(calls: () => Promise<T>, { reloads = true, batch, onKept, needsNoGame }: Changing = {}): Promise<T> {
		const attempt = async () => {
			await this.#load();
			if (batch) this.#held.batches.set(batch.id, batch);
			const result = await calls().catch(async (error: unknown) => {
				// A call that was cancelled may have got as far as changing it.
				if (this.#desk.isLoaded && (await this.#desk.storeChanges(this.#held))) this.#publish(reloads);
				throw error;
			});
			const isChanged = await this.#desk.storeChanges(this.#held);
			onKept?.();
			if (isChanged) this.#publish(reloads);
			return result;
		};
		const change = async () => {
			if (!this.#held.saved) await this.#avoidTakenName();
			// Whatever the user is doing to a project that another tab has deleted is not thrown away.
			if ((await this.#catchUp()) === "deleted") {
				this.#held.forgetStorage();
				showNote(`“${this.state.summary.name}” was deleted in another tab. Your change here has brought it back.`);
			}
			return attempt().catch((error: unknown) => {
				if (needsNoGame && error instanceof Cancelled) return attempt();
				throw error;
			});
		};
		this.#changesUnderWay++;
		return this.#turns.take(() => alone(this.#held.key, change)).finally(() => this.#changesUnderWay--);
	}

	async act(act: ProjectAct): Promise<void> {
		await this.change(() => this.core.call("projectAct", act), { needsNoGame: true });
	}

	setOptions(change: (old: Options) => Options): void {
		this.state.set({ options: change(this.state.options) });
		this.#optionsUnderWay++;
		const send = () => this.core.call("projectAct", { kind: "options", options: change(this.state.summary.options) });
		this.change(send, { reloads: false, needsNoGame: true })
			.catch(report)
			.finally(() => {
				if (--this.#optionsUnderWay === 0) this.state.set({ options: this.state.summary.options });
			});
	}

	/** Takes up what other tabs have done, and looks for files that have changed on disk. */
	lookAgain(): Promise<void> {
		return this.#turns.take(async () => {
			const isDeleted = await alone(this.#held.key, async () => {
				if ((await this.#catchUp()) === "deleted") return true;
				if (await this.#desk.findOutdated(this.#held)) this.#publish(false);
				return false;
			});
			if (isDeleted) {
				showNote(`“${this.state.summary.name}” was deleted in another tab.`);
				return this.#leaveDeleted();
			}
			const known = this.#suitable().map(({ key }) => key);
			await this.#shelf.refresh();
			// A tab that has nothing yet joins the project that another has begun, and does not begin a second.
			const begun = !this.#held.saved && this.#suitable().find(({ key }) => !known.includes(key));
			if (begun) await this.#openUsual(begun.key);
			else this.#publishList();
		});
	}

	/** Offers these games' projects, and opens one of the usual games' unless one is open. A new one is the first game's. */
	follow(games: string[] | undefined, usual: string[] | undefined): Promise<void> {
		return this.#turns.take(async () => {
			this.state.set({ games });
			this.#usualGames = usual;
			if (games && !(this.#held.saved && this.#isUsual(this.state.summary))) await this.#openUsual();
		});
	}

	open(key: string): Promise<void> {
		return this.#turns.take(async () => {
			if (key === this.#held.key) return;
			const held = await this.#shelf.fetch(key);
			if (!held) {
				showNote("That project was deleted in another tab.");
				return this.#publishList();
			}
			this.#unreadable.delete(key);
			this.#show(held);
			await this.#load();
			// This records that it was used, unless Go could not read it.
			const store = async () => (await this.#catchUp()) !== "deleted" && held.store({});
			if (held === this.#held) await alone(key, store);
		});
	}

	/** Opens a new project. It is stored once something is done to it. */
	create(name?: string): Promise<void> {
		return this.#turns.take(async () => this.#show(this.#blank(name)));
	}

	/** Opens a new project if the one from before the reload was never stored, so that work on it enters no other. */
	continueUnstored(): Promise<void> {
		return this.#turns.take(async () => {
			if (this.#openBefore && this.#openBefore !== this.#held.key) this.#show(this.#blank());
		});
	}

	/** Keeps a project that comes from elsewhere beside the others, and opens it if it suits the game. */
	adopt(held: Held): Promise<void> {
		return this.#turns.take(async () => {
			await this.#shelf.add(held);
			if (this.suits(held.record.summary)) this.#show(held);
			else this.#publishList();
		});
	}

	/** Deletes the open project. */
	remove(): Promise<void> {
		return this.#turns.take(async () => {
			const { key } = this.#held;
			await alone(key, () => forgetProject(key));
			await this.#leaveDeleted();
		});
	}

	/** The name, or else the name with a number, so that none of some projects has it. They are the game's unless given. */
	freeName(name: string, among = this.#suitable()): string {
		const taken = among.map(({ summary }) => summary.name);
		let tried = name;
		for (let number = 2; taken.includes(tried); number++) tried = `${name} ${number}`;
		return tried;
	}

	#isUsual({ game }: ProjectSummary): boolean {
		return this.#usualGames?.includes(game) ?? true;
	}

	#suitable(): Listed[] {
		return this.#shelf.listWith(this.#held).filter(({ summary }) => this.suits(summary));
	}

	#blank(name = "My project"): Held {
		return Held.of(emptySummary(this.freeName(name), this.state.games?.[0] ?? ""));
	}

	/** Another tab may have stored a project under the new one's name, since a drop does not give this tab the focus. */
	async #avoidTakenName(): Promise<void> {
		await this.#shelf.refresh();
		const { summary } = this.#held.record;
		const name = this.freeName(summary.name);
		if (name === summary.name) return;
		this.#held.record.summary = { ...summary, name };
		this.#desk.clear();
	}

	/** The open project is replaced first, or it would be put back on the shelf. */
	#leaveDeleted(): Promise<void> {
		this.#held = this.#blank();
		return this.#openUsual();
	}

	/** Opens the preferred project, else the one used last that suits the game, else a new one. */
	async #openUsual(preferred?: string): Promise<void> {
		await this.#shelf.refresh();
		const keys = this.#suitable().flatMap(({ key, summary }) =>
			this.#unreadable.has(key) || !this.#isUsual(summary) ? [] : key,
		);
		const key = preferred && keys.includes(preferred) ? preferred : keys[0];
		const held = key ? await this.#shelf.fetch(key) : undefined;
		this.#show(held ?? this.#blank());
	}

	#show(held: Held): void {
		this.#shelf.swap(this.#held, held);
		this.#held = held;
		this.#desk.clear();
		this.#publish(true);
	}

	#publishList(): void {
		const all = this.#shelf.listWith(this.#held);
		if (!this.#held.saved) all.unshift({ key: this.#held.key, summary: this.#held.record.summary });
		if (JSON.stringify(all) !== JSON.stringify(this.state.all)) this.state.set({ all });
	}

	#publish(reloads: boolean): void {
		const { key, record, kept } = this.#held;
		keepOpen(key);
		this.#publishList();
		this.state.set({
			key,
			summary: record.summary,
			options: this.#optionsUnderWay > 0 ? this.state.options : record.summary.options,
			kept,
			changes: this.state.changes + 1,
			reloads: this.state.reloads + Number(reloads),
		});
	}

	async #catchUp(): Promise<string> {
		const news = await this.#held.catchUp();
		if (news === "changed") {
			this.#desk.clear();
			this.#publish(true);
		}
		return news;
	}

	/** Manage acts on the open project, and one that cannot be read never is. */
	#offerToDelete({ key, record: { summary } }: Held): void {
		const remove = async () => {
			if (!confirm(`Delete “${summary.name}” from this browser? This cannot be undone.`)) return;
			await alone(key, () => forgetProject(key));
			await this.lookAgain();
		};
		showNote(`“${summary.name}” stays in this browser as it is.`, {
			label: "Delete it",
			run: () => remove().catch(report),
		});
	}

	async #load(): Promise<void> {
		try {
			await this.#desk.load(this.#held);
		} catch (error) {
			// A fault that names no file is the worker's, and says nothing about the project.
			if (!(error instanceof Failure && error.faults[0]?.file && this.#held.saved)) throw error;
			// It stays in the storage as it is, for a newer Packice to read.
			showFaults(error.faults);
			this.#unreadable.add(this.#held.key);
			this.#offerToDelete(this.#held);
			this.#show(this.#blank());
			await this.#desk.load(this.#held);
		}
	}
}
