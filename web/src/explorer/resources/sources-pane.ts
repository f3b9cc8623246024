import { effect } from "@preact/signals-core";
import { walkByArrows } from "../../ui/arrows.ts";
import { byId } from "../../ui/dom.ts";
import { drawTree, listViewpoints, markTree, partitionOf } from "../../ui/tree.ts";
import type { Session } from "../session.ts";

/** The left pane: the partition tree or C4's sources, and where the game is seen from. */
export function setUpSourcesPane(session: Session): void {
	const { state } = session;
	const tree = byId("tree");
	const from = byId("from", HTMLSelectElement);
	from.onchange = () => session.ask({ from: from.value });

	function mark(): void {
		const { query } = state;
		const overview = session.browsed;
		const level = overview?.levels.find(({ path }) => path === query.from);
		from.value = query.from;
		byId("level").hidden = !level;
		byId("level-home").textContent = level?.home ?? "";
		byId("level-needs").onclick = () => level && session.showNeeds({ name: level.id });
		markTree(tree, partitionOf(query.from, overview?.levels ?? []), query.source);
	}
	effect(mark);

	const actions = {
		partition: (id: string) => session.ask({ from: id === state.query.from ? "" : id, source: "" }),
		source: (name: string) => session.ask({ partition: "", source: name === state.query.source ? "" : name }),
	};
	effect(() => {
		const { tree: nodes = [], levels = [] } = session.browsed ?? {};
		// The tree, and hundreds of levels, each get a turn of their own, so that the page never stalls.
		setTimeout(() => {
			tree.replaceChildren(...drawTree(nodes, actions));
			walkByArrows(tree);
			mark();
		});
		setTimeout(() => {
			listViewpoints(from, nodes, levels);
			mark();
		}, 50);
	});
}
