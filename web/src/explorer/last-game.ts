// Reopens the last game in one click, as far as the browser gave handles for it.
import { effect } from "@preact/signals-core";
import type { Drop, Input, Overview } from "../core/api.gen.ts";
import { Failure } from "../ui/core.ts";
import { byId } from "../ui/dom.ts";
import type { PlacedFile } from "../ui/drop.ts";
import { runJob } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import { createState } from "../ui/state.ts";
import { recall, remember } from "../ui/stored.ts";
import type { Session } from "./session.ts";

declare global {
	interface FileSystemHandle {
		requestPermission?(options: { mode: "read" }): Promise<PermissionState>;
	}
}

/** Later releases must still read this key and shape. */
const key = "last-game-1";

interface LastGame {
	title: string;
	/** A made-up game, which the drops lie over. */
	madeUp: Pick<Drop, "sample" | "game"> | undefined;
	drops: FileSystemHandle[][];
}

export function setUpLastGame(session: Session): void {
	const offer = createState<{ game: LastGame | undefined }>({ game: undefined });
	const button = byId("reopen", HTMLButtonElement);
	void recall<LastGame>(key).then((game) => session.state.overview || offer.set({ game }));
	effect(() => {
		const { overview, drops } = session.state;
		if (!overview) return;
		void describe(session, overview, drops).then((game) => {
			if (session.state.overview !== overview) return;
			offer.set({ game });
			void remember(key, () => game);
		});
	});
	effect(() => {
		button.hidden = !offer.game;
		button.textContent = `Reopen ${offer.game?.title}`;
	});
	button.onclick = async () => {
		button.disabled = true;
		if (offer.game) await reopen(session, offer.game).catch(report);
		button.disabled = false;
	};
}

/** As much as can be opened again, under a title that names only that. Without the first input it is nothing. */
async function describe(session: Session, { title, inputs }: Overview, drops: Drop[]): Promise<LastGame | undefined> {
	const game: LastGame = { title, madeUp: undefined, drops: [] };
	const found = new Set<Input>();
	for (const drop of drops) {
		const handles = (await session.handles.get(drop)) ?? [];
		const madeUp = !!(drop.sample || drop.game);
		const own = inputs.filter((input) => input.drop === (drop.files?.[0]?.handle ?? -1));
		const kept = handles.filter((handle) => own.some(({ name }) => name === handle.name));
		if (kept.length > 0) game.drops.push(kept);
		if (madeUp && own.length > 0) game.madeUp = drop;
		for (const input of own) if (madeUp || kept.some(({ name }) => name === input.name)) found.add(input);
	}
	if (!inputs[0] || !found.has(inputs[0])) return undefined;
	const left = inputs.length - found.size;
	return left === 0 ? game : { ...game, title: `${inputs[0].name}, without ${left} of its ${inputs.length} inputs` };
}

async function reopen(session: Session, { madeUp, drops }: LastGame): Promise<void> {
	for (const handle of drops.flat()) {
		if ((await handle.requestPermission?.({ mode: "read" })) === "denied") throw unreachable(handle);
	}
	const listed = await runJob("Listing files", () => Promise.all(drops.map((handles) => filesOf(handles))));
	if (madeUp) await session.add(madeUp);
	for (const [i, files] of listed.entries())
		await session.addFiles(files, { handles: Promise.resolve(drops[i] ?? []) });
}

const unreachable = ({ name }: FileSystemHandle) =>
	new Failure([{ file: name, cause: "it has moved, or the browser may no longer read it", fix: "Drop it again." }]);

async function filesOf(handles: FileSystemHandle[], folder = ""): Promise<PlacedFile[]> {
	const walk = async (handle: FileSystemHandle): Promise<PlacedFile[]> => {
		if (handle instanceof FileSystemFileHandle) return [{ path: folder + handle.name, file: await handle.getFile() }];
		const children: FileSystemHandle[] = [];
		for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
		return filesOf(children, `${folder}${handle.name}/`);
	};
	const found = handles.map((handle) =>
		walk(handle).catch((error: unknown) => Promise.reject(error instanceof Failure ? error : unreachable(handle))),
	);
	return (await Promise.all(found)).flat();
}
