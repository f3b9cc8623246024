// How the games that were last open are kept in the browser's storage.

import type { Arrangement, Drop } from "../../core/api.gen.ts";
import { recall, remember } from "../../storage/database.ts";
import { keys } from "../../storage/keys.ts";

const mostKept = 8;

/** Later releases must still read this shape. A list of them is kept, the latest first. */
export interface KeptGame {
	title: string;
	/** Tells apart games whose folders have one name, such as Runtime. "last-game-1" has none. */
	fingerprint?: string;
	/** A made-up game, which the drops lie over. */
	madeUp: Pick<Drop, "sample" | "game"> | undefined;
	/** The inputs in the order that they were laid, grouped as they came together. */
	drops: KeptInput[][];
	/** The folders that were chosen from downloads that have several. */
	choices: string[];
	/** What the user had set. Any after the first were still waiting for an input when the game was kept. */
	settings: Arrangement[];
	/** Names the inputs that those were waiting for. */
	waitingFor?: string[];
}

export interface KeptInput {
	name: string;
	folder: boolean;
	/** Only a drop in Chromium gives one, and not for every folder. Without it the user must choose the input again. */
	handle: FileSystemHandle | undefined;
}

/** What earlier releases stored under "last-game-1". */
interface FirstShape extends Pick<KeptGame, "title" | "madeUp"> {
	drops: FileSystemHandle[][];
}

export async function recallGames(): Promise<KeptGame[]> {
	const games = await recall<KeptGame[]>(keys.lastGames);
	if (games) return games;
	const old = await recall<FirstShape>(keys.lastGame);
	if (!old) return [];
	const inputOf = (handle: FileSystemHandle) => ({ name: handle.name, folder: handle.kind === "directory", handle });
	return [{ ...old, drops: old.drops.map((handles) => handles.map(inputOf)), choices: [], settings: [] }];
}

/** A game is known by its first input. All made-up games share one place, so they never push out a real one. */
export const nameOf = ({ madeUp, drops }: KeptGame): string | undefined => (madeUp ? undefined : drops[0]?.[0]?.name);

export const hasFingerprint = (game: KeptGame, fingerprint: string | undefined): boolean =>
	game.fingerprint === undefined || game.fingerprint === fingerprint;

/** Loose resources share one place too, so that looking at many forgets nothing that was set for a game. */
const isLoose = ({ fingerprint }: KeptGame) => fingerprint === "loose";

const isSame = (old: KeptGame, game: KeptGame) =>
	(isLoose(old) && isLoose(game)) ||
	(nameOf(old) === nameOf(game) && (!!game.madeUp || hasFingerprint(old, game.fingerprint)));

export const withGame = (games: KeptGame[], game: KeptGame): KeptGame[] =>
	[game, ...games.filter((other) => !isSame(other, game))].slice(0, mostKept);

/** Adds to what is stored, or to the known games if nothing is. Resolves to whether it could. */
export const keepGame = (game: KeptGame, known: KeptGame[]): Promise<boolean> =>
	remember<KeptGame[]>(keys.lastGames, (stored) => withGame(stored ?? known, game));
