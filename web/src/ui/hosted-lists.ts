// The lists of names that the site's host supplies: offering them, and fetching them in one click.
import { effect } from "@preact/signals-core";
import type { LabelList } from "../storage/label-lists.ts";
import { Cancelled, Failure } from "./core.ts";
import { byId, make, slot } from "./dom.ts";
import { formatSize } from "./format.ts";
import { type JobOptions, runJob } from "./job.ts";
import type { Names } from "./names.ts";
import { report } from "./notices.ts";
import { siteURL } from "./share.ts";
import { createState } from "./state.ts";

/** Whoever holds the names of strings and properties, and the type table. */
export interface LabelKeeper {
	/** Undefined until storage has been read. */
	readonly lists: LabelList[] | undefined;
	adopt(lists: LabelList[]): Promise<void>;
}

/** games gives the titles of the games to offer names for. Each gets a button. */
export function offerHostedLists(names: Names, labels: LabelKeeper, games: () => string[]): void {
	const place = byId("hosted-lists");
	const state = createState({ fetching: false });
	const held = () => [...names.lists, ...(labels.lists ?? [])].flatMap((list) => list.hosted ?? []);
	const isHeld = ({ id, digest }: HostedList) => held().some((mark) => mark.id === id && mark.digest === digest);

	async function take(lists: HostedList[]): Promise<void> {
		state.set({ fetching: true });
		try {
			const fetched = await runJob("Downloading names", (options) => download(lists, options));
			const ofKind = (kind: string) => fetched.filter((_, at) => lists[at]?.kind === kind);
			for (const list of ofKind("hashes")) await names.adoptHosted(list);
			if (ofKind("labels").length > 0) await labels.adopt(ofKind("labels"));
		} finally {
			state.set({ fetching: false });
		}
	}

	function drawOffer(game: string): HTMLElement[] {
		const wanted = HOSTED_LISTS.filter((list) => list.games.includes(game) && !isHeld(list));
		if (wanted.length === 0) return [];
		const isUpdate = wanted.every(({ id }) => held().some((mark) => mark.id === id));
		const offer = make("hosted-offer", {
			news: isUpdate ? "This site has newer names." : "",
			take: isUpdate ? "Update them" : `Get names for ${game}`,
			size: formatSize(wanted.reduce((sum, { size }) => sum + size, 0)),
		});
		slot(offer, "take").onclick = () => take(wanted).catch(report);
		slot(offer, "lists").append(...wanted.map(drawAbout));
		return [offer];
	}

	effect(() => {
		const isReady = names.isRead && labels.lists && !state.fetching;
		place.replaceChildren(...(isReady ? games().flatMap(drawOffer) : []));
	});
}

function drawAbout({ title, version, licence, licenceLink }: HostedList): HTMLElement {
	const line = make("hosted-list", { title, version, licence });
	slot(line, "licence", HTMLAnchorElement).href = new URL(licenceLink, siteURL("")).href;
	return line;
}

async function download(lists: HostedList[], { signal, onProgress }: JobOptions): Promise<LabelList[]> {
	const total = lists.reduce((sum, { size }) => sum + size, 0);
	let done = 0;
	const count = () =>
		new TransformStream<Uint8Array, Uint8Array>({
			transform(chunk, onward) {
				done += chunk.length;
				onProgress({ label: "Downloading names", done, total });
				onward.enqueue(chunk);
			},
		});
	const fetched: LabelList[] = [];
	for (const { id, digest, name, size, parts } of lists) {
		const blobs: Blob[] = [];
		try {
			for (const part of parts) {
				const { ok, body } = await fetch(siteURL(part), { signal });
				if (ok) blobs.push(await new Response(body?.pipeThrough(count())).blob());
			}
		} catch {
			if (signal.aborted) throw new Cancelled();
		}
		const bytes = new Blob(blobs);
		if (bytes.size !== size) {
			const fix = "Check the connection, and try again. If an update of Packice is offered, accept it first.";
			throw new Failure([{ file: name, cause: "it could not be downloaded from this site", fix }]);
		}
		fetched.push({ name, bytes, hosted: { id, digest } });
	}
	return fetched;
}
