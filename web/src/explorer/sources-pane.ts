import { walkByArrows } from "../ui/arrows.ts";
import { byId } from "../ui/dom.ts";
import { drawTree, listViewpoints, markTree, partitionOf } from "../ui/tree.ts";
import { noQuery, type Session } from "./session.ts";

/** The left pane: the partition tree or C4's sources, and where the game is seen from. */
export function setUpSourcesPane(session: Session): void {
	const tree = byId("tree");
	const from = byId("from", HTMLSelectElement);
	from.onchange = () => session.ask({ from: from.value });

	const mark = () => {
		from.value = session.query.from;
		const level = session.overview?.levels.find(({ path }) => path === session.query.from);
		byId("level").hidden = !level;
		byId("level-home").textContent = level?.home ?? "";
		byId("level-needs").onclick = () => session.ask({ ...noQuery, from: session.query.from, needs: level?.id });
		markTree(tree, partitionOf(session.query.from, session.overview?.levels ?? []), session.query.source);
	};
	session.on("query", mark);
	session.on("game", () => {
		// Hundreds of levels, and the tree, each get a turn of their own, so that the page never stalls.
		setTimeout(() => {
			listViewpoints(from, session.overview?.tree ?? [], session.overview?.levels ?? []);
			mark();
		}, 50);
		setTimeout(drawSources);
	});
	function drawSources(): void {
		tree.replaceChildren(
			...drawTree(session.overview?.tree ?? [], {
				partition: (id) => session.ask({ from: id === session.query.from ? "" : id, source: "" }),
				source: (name) => session.ask({ partition: "", source: name === session.query.source ? "" : name }),
			}),
		);
		walkByArrows(tree);
		mark();
	}
}
