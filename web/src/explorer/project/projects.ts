// The user's projects, of which one is open.
//
// Go holds the open one. This gives it to each new worker, passes changes on in order, and keeps each in the browser.
// Before a change it takes up what other tabs have stored, so that two tabs add to one project and overwrite nothing.

import type { Methods, Options, ProjectAct, ProjectSummary } from "../../core/api.gen.ts";
import { type CallOptions, type Core, Failure } from "../../ui/core.ts";
import { report, showFaults, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";
import { Turns } from "../../ui/turns.ts";
import type { Batch } from "./batch.ts";
import { emptySummary, Held, noOptions } from "./held.ts";
import { alone, forgetProject, keepOpen, type ProjectRecord, recallOpen, recallRecords } from "./kept.ts";
import { migrate } from "./migrating.ts";

/** When the changes since the last save come to this many characters, the project is saved whole. */
const mostChanges = 200_000;

export interface Listed {
	key: string;
	summary: ProjectSummary;
}

interface Changing {
	/** False if the change adds or removes no line of text, so that the Text tab can keep its list. */
	reloads?: boolean;
	/** Files to keep with the project, if it then needs them. */
	batch?: Batch;
	/** Called when the change has been kept, just before the state shows it. */
	onKept?: () => unknown;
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
	#records = new Map<string, ProjectRecord>();
	/** Projects that are not open and that the browser would not store. They last as long as the page. */
	#unkept = new Map<string, Held>();
	/** Projects that Go could not read, which are not opened again unasked. */
	#unreadable = new Set<string>();
	#loaded = false;
	#changesUnderWay = 0;
	#optionsUnderWay = 0;

	constructor(private readonly core: Core) {
		this.#turns
			.take(async () => {
				await migrate(core, (held) => this.#keepNew(held)).catch(report);
				await this.#list();
				await this.#openUsual(recallOpen());
			})
			.catch(report);
		addEventListener("focus", () => this.lookAgain().catch(report));
	}

	/** The worker has gone, and its successor knows nothing. */
	lost(): void {
		this.#loaded = false;
	}

	/** True if leaving the page would lose something. */
	get atRisk(): boolean {
		const hasUnkeptFiles = this.#held.batchesInUse.some(({ stored }) => !stored);
		return this.#changesUnderWay > 0 || !this.#held.kept || hasUnkeptFiles || this.#unkept.size > 0;
	}

	/** True if the project has copies of files from an earlier visit. */
	get hasOldCopies(): boolean {
		return this.#held.batchesInUse.some((batch) => batch.isFromEarlier);
	}

	suits({ game }: ProjectSummary): boolean {
		return this.state.games?.includes(game) ?? true;
	}

	/** The patches that the game's other projects have been built as. */
	get reserved(): string[] {
		const { all, summary } = this.state;
		const others = all.filter((other) => other.summary.id !== summary.id && this.suits(other.summary));
		return others.flatMap((other) => other.summary.built ?? []);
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
	change<T>(calls: () => Promise<T>, { reloads = true, batch, onKept }: Changing = {}): Promise<T> {
		this.#changesUnderWay++;
		const change = async () => {
			// Whatever the user is doing to a project that another tab has deleted is not thrown away.
			if ((await this.#catchUp()) === "deleted") this.#held.forgetStorage();
			await this.#load();
			if (batch) this.#held.batches.set(batch.id, batch);
			const result = await calls().catch(async (error: unknown) => {
				// A call that was cancelled may have got as far as changing it.
				if (this.#loaded) await this.#keepChanges(reloads);
				throw error;
			});
			await this.#keepChanges(reloads, onKept);
			return result;
		};
		return this.#turns.take(() => alone(this.#held.key, change)).finally(() => this.#changesUnderWay--);
	}

	async act(act: ProjectAct): Promise<void> {
		await this.change(() => this.core.call("projectAct", act));
	}

	setOptions(change: (old: Options) => Options): void {
		this.state.set({ options: change(this.state.options) });
		this.#optionsUnderWay++;
		const send = () => this.core.call("projectAct", { kind: "options", options: change(this.state.summary.options) });
		this.change(send, { reloads: false })
			.catch(report)
			.finally(() => {
				if (--this.#optionsUnderWay === 0) this.state.set({ options: this.state.summary.options });
			});
	}

	/** Takes up what other tabs have done, and looks for files that have changed on disk. */
	lookAgain(): Promise<void> {
		return this.#turns.take(async () => {
			const { name } = this.state.summary;
			const isDeleted = await alone(this.#held.key, async () => {
				if ((await this.#catchUp()) === "deleted") return true;
				await this.#findOutdated();
				return false;
			});
			await this.#list();
			if (!isDeleted) return;
			showNote(`“${name}” was deleted in another tab.`);
			await this.#openUsual();
		});
	}

	/** Opens one of these games' projects, unless one is open. A new project belongs to the first game. */
	follow(games: string[] | undefined): Promise<void> {
		return this.#turns.take(async () => {
			this.state.set({ games });
			if (!games || (this.#held.saved && this.suits(this.state.summary))) return;
			await this.#list();
			await this.#openUsual();
		});
	}

	open(key: string): Promise<void> {
		return this.#turns.take(async () => {
			this.#unreadable.delete(key);
			await this.#open(key);
			// This records that it was used.
			if (this.#held.saved) await alone(key, () => this.#catchUp().then(() => this.#held.store({})));
		});
	}

	/** Opens a new project. It is stored once something is done to it. */
	create(name?: string): Promise<void> {
		return this.#turns.take(async () => this.#show(this.#blank(name)));
	}

	/** Keeps a project that comes from elsewhere beside the others, and opens it if it suits the game. */
	adopt(held: Held): Promise<void> {
		return this.#turns.take(async () => {
			await this.#keepNew(held);
			await this.#list();
			if (this.suits(held.record.summary)) this.#show(held);
		});
	}

	/** Deletes the open project. */
	remove(): Promise<void> {
		return this.#turns.take(async () => {
			const { key } = this.#held;
			await alone(key, () => forgetProject(key));
			this.#held = this.#blank();
			await this.#list();
			await this.#openUsual();
		});
	}

	/** The name, or else the name with a number, so that no other project of the game has it. */
	freeName(name: string): string {
		const isTaken = (tried: string) =>
			this.#others().some(([, { summary }]) => summary.name === tried && this.suits(summary));
		let tried = name;
		for (let number = 2; isTaken(tried); number++) tried = `${name} ${number}`;
		return tried;
	}

	#others(): [string, ProjectRecord][] {
		const unkept = [...this.#unkept].map(([key, { record }]): [string, ProjectRecord] => [key, record]);
		const all = new Map([...this.#records, ...unkept]);
		if (this.#held.saved) all.set(this.#held.key, this.#held.record);
		return [...all].sort(([, a], [, b]) => b.used - a.used);
	}

	#blank(name = "My project"): Held {
		return Held.of(emptySummary(this.freeName(name), this.state.games?.[0] ?? ""));
	}

	async #keepNew(held: Held): Promise<boolean> {
		await held.store({}, held.saved);
		if (!held.kept) this.#unkept.set(held.key, held);
		return held.kept;
	}

	async #list(): Promise<void> {
		this.#records = await recallRecords();
		this.#publishList();
	}

	#publishList(): void {
		const all = this.#others().map(([key, { summary }]) => ({ key, summary }));
		if (!this.#held.saved) all.unshift({ key: this.#held.key, summary: this.#held.record.summary });
		if (JSON.stringify(all) !== JSON.stringify(this.state.all)) this.state.set({ all });
	}

	/** Opens the preferred project, else the one used last that suits the game, else a new one. */
	async #openUsual(preferred?: string): Promise<void> {
		const suitable = [...this.#records, ...[...this.#unkept].map(([key, { record }]) => [key, record] as const)]
			.filter(([key, { summary }]) => this.suits(summary) && !this.#unreadable.has(key))
			.sort(([, a], [, b]) => b.used - a.used)
			.map(([key]) => key);
		const key = preferred && suitable.includes(preferred) ? preferred : suitable[0];
		if (key) await this.#open(key);
		else this.#show(this.#blank());
	}

	async #open(key: string): Promise<void> {
		if (key === this.#held.key) return;
		const record = this.#records.get(key);
		const held = this.#unkept.get(key) ?? (record && new Held(key, record));
		if (!held) return;
		await alone(key, () => held.catchUp());
		this.#show(held);
	}

	#show(held: Held): void {
		if (this.#held.saved && this.#held.kept) this.#records.set(this.#held.key, this.#held.record);
		if (!this.#held.kept) this.#unkept.set(this.#held.key, this.#held);
		this.#unkept.delete(held.key);
		this.#held = held;
		this.#loaded = false;
		this.#publish(true);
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
			this.#loaded = false;
			this.#publish(true);
		}
		return news;
	}

	async #load(): Promise<void> {
		if (this.#loaded) return;
		const { saved, record, batches, key } = this.#held;
		const lent = [];
		for (const batch of batches.values())
			lent.push({ ...(await batch.lend(this.core)), outdated: record.outdated[batch.id] });
		const stored = { saved: saved && this.core.lendOne("project", saved), changes: record.changes, batches: lent };
		try {
			await this.core.call("projectLoad", { ...stored, facts: record.summary });
			this.#loaded = true;
		} catch (error) {
			if (!(error instanceof Failure && saved)) throw error;
			// It stays in the storage as it is, for a newer Packice to read.
			showFaults(error.faults);
			this.#unreadable.add(key);
			this.#show(this.#blank());
			await this.#load();
		}
	}

	async #keepChanges(reloads: boolean, onKept?: () => unknown): Promise<void> {
		const held = this.#held;
		const { summary, changes, whole } = await this.core.call("projectChanges", {});
		if (!whole && changes.length === 0) return void onKept?.();
		const all = [...held.record.changes, ...changes];
		if (whole || !held.saved || all.reduce((sum, { length }) => sum + length, 0) > mostChanges) {
			const { result, output } = await this.core.produce("projectSave", {});
			await held.store({ summary: result, changes: [] }, output);
		} else {
			await held.store({ summary, changes: all });
		}
		onKept?.();
		this.#publish(reloads);
	}

	async #findOutdated(): Promise<void> {
		const held = this.#held;
		for (const batch of held.batchesInUse) {
			const known = held.record.outdated[batch.id] ?? [];
			const outdated = [...new Set([...known, ...(await batch.changedOnDisk())])];
			if (outdated.length === known.length) continue;
			await held.store({ outdated: { ...held.record.outdated, [batch.id]: outdated } });
			if (this.#loaded) await this.core.call("projectOutdated", { id: batch.id, files: [], outdated });
			this.#publish(false);
		}
	}
}
