import { offerHostedLists } from "../../ui/hosted-lists.ts";
import type { Session } from "../session.ts";

/** Offers the site's lists of names for the game that is open. */
export function setUpHostedNames(session: Session): void {
	const { names, labels, state } = session;
	offerHostedLists(
		names,
		{
			get lists() {
				return labels.lists;
			},
			adopt: (lists) => session.inTurn(() => labels.adopt(lists)),
		},
		() => state.overview?.projectGames.slice(0, 1) ?? [],
	);
}
