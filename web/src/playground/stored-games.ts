// The user's own games, in storage that all tabs share.
//
// A tab hears of another's writes only some time later, so it can never tell that a key is safe to write again. Each
// key is therefore written once: an edit is stored under a new ID, and then the version that was edited is removed.
// Two tabs that edit one version leave two games, and neither loses its text.
//
// An ID is "GAME.BRANCH.VERSION". GAME never changes. A page starts a BRANCH when it edits a version that it did not
// write, and VERSION counts the page's writes.

import type { Scenario } from "../core/api.gen.ts";
import { type Draft, Drafts } from "../storage/drafts.ts";
import { randomID } from "../storage/ids.ts";
import { keys } from "../storage/keys.ts";

const gameOf = (id: string): string => id.split(".", 1).join(".");

/** The part of an ID that stays the same while one page edits the game. */
export const branchOf = (id: string): string => id.split(".", 2).join(".");

export class StoredGames {
	#drafts = new Drafts<Scenario>(keys.playground, "browser");
	/** The branches that this page started. No other page writes to them. */
	#branches = new Set<string>();
	#writes = 0;

	/** All of them, the newest first. */
	all(): Draft<Scenario>[] {
		return this.#drafts.all();
	}

	/** Finds a game by an ID or a branch that it once had, though it may have been edited since. */
	find(earlier: string): Draft<Scenario> | undefined {
		const versions = this.all().filter(({ id }) => gameOf(id) === gameOf(earlier));
		return versions.find(({ id }) => branchOf(id) === branchOf(earlier)) ?? versions[0];
	}

	/** Stores a game in place of the version that it was edited from. Returns undefined if the browser would not. */
	revise(old: Draft<Scenario> | undefined, scenario: Scenario): Draft<Scenario> | undefined {
		const draft = this.#drafts.save(`${this.#branchAfter(old?.id ?? randomID())}.${++this.#writes}`, scenario);
		if (draft && old) this.remove(old.id);
		return draft;
	}

	remove(id: string): void {
		this.#drafts.remove(id);
	}

	#branchAfter(id: string): string {
		const branch = this.#branches.has(branchOf(id)) ? branchOf(id) : `${gameOf(id)}.${randomID()}`;
		this.#branches.add(branch);
		return branch;
	}
}
