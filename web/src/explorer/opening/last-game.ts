// Keeps what is open and what the user has set, and brings both back on a later visit.
import { effect, untracked } from "@preact/signals-core";
import type { Arrangement, Drop, Input, Overview } from "../../core/api.gen.ts";
import { byId } from "../../ui/dom.ts";
import { formatList } from "../../ui/format.ts";
import { report, showFaults, showNote } from "../../ui/notices.ts";
import { createState } from "../../ui/state.ts";
import { Turns } from "../../ui/turns.ts";
import type { Session } from "../session.ts";
import {
	hasFingerprint,
	type KeptGame,
	type KeptInput,
	keepGame,
	nameOf,
	recallGames,
	withGame,
} from "./kept-games.ts";
import { askForMissing, askToRead, inputNames, keptInput, openChooser, reopenDrops } from "./reopening.ts";

export function setUpLastGame(session: Session): void {
	new LastGame(session).start();
	askForMissing(session);
}

/** What the user had set for inputs that are not open yet. It is tried again as each of them arrives. */
interface Waiting extends Pick<KeptGame, "choices" | "settings"> {
	names: string[];
}

/** The number that Go gives to the drop of a made-up game. */
const madeUpDrop = -1;

const isSet = (settings: Arrangement) => Object.keys(settings).length > 0;

class LastGame {
	/** While a game is being restored, what is open is only half of it, and is not kept. */
	#state = createState<{ games: KeptGame[]; restoring: boolean }>({ games: [], restoring: false });
	/** Reads and writes of the storage, in order. */
	#storage = new Turns();
	/** The first input of what is open, by which a change of game is noticed. */
	#first: string | undefined;
	/** The game for which the user pressed Reopen, while its first input has yet to be chosen. */
	#asked: KeptGame | undefined;
	#waiting: Waiting | undefined;

	constructor(private readonly session: Session) {}

	start(): void {
		const { state } = this.session;
		void this.#storage.take(async () => this.#state.set({ games: await recallGames() }));
		effect(() => this.#drawOffer());
		effect(() => {
			const { overview, drops } = state;
			if (!this.#state.restoring) untracked(() => this.#follow(overview, drops));
		});
		// Another tab may have kept a copy of this game since, and the one that the user comes back to should count.
		addEventListener("focus", () => {
			if (state.overview && !this.#state.restoring) this.#keep(state.overview, state.drops);
		});
	}

	#drawOffer(): void {
		const { games, restoring } = this.#state;
		const game = games.find(({ madeUp }) => !madeUp) ?? games[0];
		const button = byId("reopen", HTMLButtonElement);
		button.hidden = !game;
		button.disabled = restoring;
		button.textContent = `Reopen ${game?.title}`;
		const toChoose = game ? inputsToChoose(game) : [];
		byId("reopen-hint").textContent =
			toChoose.length > 0
				? `Reopen asks you to choose ${inputNames(toChoose)} again, and then restores what you had set.`
				: "";
		button.onclick = () => {
			this.#asked = game;
			if (toChoose[0]) openChooser(toChoose[0].folder);
			else if (game) void this.#reopenIfAllowed(game);
		};
	}

	#follow(overview: Overview | undefined, drops: Drop[]): void {
		const first = overview?.inputs[0]?.name;
		const isNewGame = first !== this.#first;
		this.#first = first;
		if (isNewGame) this.#waiting = undefined;
		if (!overview) return;
		const waiting = this.#waiting;
		if (isNewGame && drops.at(-1)?.files) this.#restore(() => this.#recognise(overview));
		else if (waiting?.names.some((name) => this.#isOpen(name))) this.#restore(() => this.#resume(waiting));
		else this.#keep(overview, drops);
	}

	#isOpen(name: string): boolean {
		return !!this.session.state.overview?.inputs.some((input) => input.name === name && !input.missing);
	}

	#restore(work: () => Promise<void>): void {
		this.#state.set({ restoring: true });
		this.session.state.set({ gameKept: false });
		void work()
			.catch(report)
			.then(() => this.#state.set({ restoring: false }));
	}

	/** The user may leave the browser's question unanswered and open a game by hand, so nothing else waits for it. */
	async #reopenIfAllowed(game: KeptGame): Promise<void> {
		const first = this.#first;
		await askToRead(this.#unopened(game).flat());
		if (this.#first === first && !this.#state.restoring) this.#restore(() => this.#reopen(game));
	}

	/** Opens what is not open yet of a game, and restores what was set. */
	async #reopen(game: KeptGame): Promise<void> {
		const { session } = this;
		if (game.madeUp) await session.add(game.madeUp);
		await reopenDrops(session, this.#unopened(game));
		if (!session.state.overview) {
			const cause = "it has moved, or the browser may no longer read it";
			const fix = "Drop it or choose it again, and what you had set is restored.";
			showFaults(game.drops.flat().map(({ name }) => ({ file: name, cause, fix })));
			return;
		}
		this.#asked = undefined;
		this.#first = session.state.overview.inputs[0]?.name;
		await this.#resume(waitingOf(game));
	}

	#unopened({ drops }: KeptGame): KeptInput[][] {
		return drops.map((inputs) => inputs.filter(({ name }) => !this.#isOpen(name))).filter(({ length }) => length > 0);
	}

	/** A game that the user opens by hand gets back what was set for it. Its other inputs come only when asked for. */
	async #recognise({ inputs, fingerprint }: Overview): Promise<void> {
		const asked = this.#asked;
		this.#asked = undefined;
		const isAnswered = asked && !asked.madeUp && asked.drops.flat().some(({ name }) => this.#isOpen(name));
		if (isAnswered && hasFingerprint(asked, fingerprint)) return this.#reopen(asked);
		if (isAnswered) {
			const run = () => this.#reopenIfAllowed(asked);
			showNote(`This seems to be another game than the last ${asked.title}, so what you had set was not restored.`, {
				label: "Restore it anyway",
				run,
			});
		}
		const game = await this.#storage.take(async () =>
			this.#state.games.find((kept) => nameOf(kept) === inputs[0]?.name && hasFingerprint(kept, fingerprint)),
		);
		if (!game) return;
		await this.#resume(waitingOf(game));
		const { overview } = this.session.state;
		if (overview && (isSet(overview.settings) || game.choices.length > 0))
			showNote(`What you had set for ${nameOf(game)} last time has been restored.`);
		const others = this.#unopened(game).flat();
		if (others.length === 0) return;
		const run = () => this.#reopenIfAllowed({ ...game, choices: [], settings: [], ...this.#waiting });
		showNote(`Last time it was open with ${inputNames(others)}.`, { label: "Add again", run });
	}

	async #resume({ names, choices, settings }: Waiting): Promise<void> {
		const { session } = this;
		// This is cleared first, so that a failure is not tried again and again.
		this.#waiting = undefined;
		for (const choose of choices) await session.add({ choose });
		const rest: Arrangement[] = [];
		for (const earlier of settings.filter(isSet)) rest.push(await session.resume(earlier));
		const absent = names.filter((name) => !this.#isOpen(name));
		if (absent.length > 0) this.#waiting = { names: absent, choices, settings: rest.filter(isSet) };
		const dropped = absent.length > 0 ? [] : rest.flatMap(({ whatIf = [] }) => whatIf.map(({ source }) => source));
		if (dropped.length > 0)
			showNote(`What you had set for ${formatList(dropped)} was not restored: the file is gone, or its name is taken.`);
	}

	#keep(overview: Overview, drops: Drop[]): void {
		const { session } = this;
		const choices = choicesIn(drops);
		if (this.#waiting) this.#waiting.choices = choices;
		const settings = [overview.settings, ...(this.#waiting?.settings ?? [])];
		const waitingFor = settings.length > 1 ? this.#waiting?.names : undefined;
		const hasMadeUp = overview.inputs.some(({ drop }) => drop === madeUpDrop);
		const madeUp = hasMadeUp ? drops.findLast(({ sample, game }) => sample || game) : undefined;
		const keptDrops = Promise.all(
			byDrop(overview.inputs).map((inputs) => Promise.all(inputs.map((input) => keptInput(session, input)))),
		);
		session.state.set({ gameKept: false });
		void this.#storage.take(async () => {
			const game = {
				title: overview.title,
				fingerprint: overview.fingerprint,
				madeUp,
				drops: await keptDrops,
				choices,
				settings,
				waitingFor,
			};
			this.#state.set({ games: withGame(this.#state.games, game) });
			const stored = await keepGame(game, this.#state.games);
			if (session.state.overview === overview) session.state.set({ gameKept: stored });
		});
	}
}

const waitingOf = ({ drops, choices, settings, waitingFor = [] }: KeptGame): Waiting => ({
	names: [...drops.flat().map(({ name }) => name), ...waitingFor],
	choices,
	settings,
});

/** What the user must choose before anything of a game can open. */
function inputsToChoose({ madeUp, drops: [first = []] }: KeptGame): KeptInput[] {
	if (madeUp || first.some(({ handle }) => handle)) return [];
	// One dialog chooses either a single folder or any number of files.
	return first[0]?.folder ? first.slice(0, 1) : first.filter(({ folder }) => !folder);
}

/** Each folder that was chosen, at the place where it was last chosen. */
function choicesIn(drops: Drop[]): string[] {
	const all = drops.flatMap(({ choose }) => choose ?? []);
	return all.filter((folder, i) => all.lastIndexOf(folder) === i);
}

/** Groups the neighbours that came in one drop. A made-up game is left out. */
function byDrop(inputs: Input[]): Input[][] {
	const groups: Input[][] = [];
	for (const input of inputs.filter(({ drop }) => drop !== madeUpDrop)) {
		const last = groups.at(-1);
		if (last?.[0]?.drop === input.drop) last.push(input);
		else groups.push([input]);
	}
	return groups;
}
