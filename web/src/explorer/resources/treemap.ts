import { effect } from "@preact/signals-core";
import { hierarchy, treemap } from "d3-hierarchy";
import type { Group } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, make } from "../../ui/dom.ts";
import { formatCount, formatSize } from "../../ui/format.ts";
import { bind } from "../../ui/state.ts";
import type { Session } from "../session.ts";

/** Beyond this many, tiles are too small to see or click. */
const mostTiles = 80;

/** The rows' size by partition, source, type or folder. A click on a tile filters the table. */
export function setUpTreemap(session: Session): void {
	const map = byId("treemap");
	const { state, core } = session;
	// C4 has no partitions.
	const by = () => (state.sizeMap === "partition" && state.overview?.system === "c4" ? "source" : state.sizeMap);
	const groups = Answer.to({
		question: () => (by() ? session.about({ query: state.query, by: by() }) : undefined),
		ask: async (request, options) => ({ by: request.by, all: await core.call("groups", request, options) }),
	});

	function draw(): void {
		const { by: field = "", all = [] } = groups.value ?? {};
		const sized = all.filter((group) => group.bytes > 0);
		const rest = sized.splice(mostTiles);
		const sum = (of: "count" | "bytes") => rest.reduce((total, group) => total + group[of], 0);
		if (rest.length > 0)
			sized.push({ key: "", label: "others", count: sum("count"), bytes: sum("bytes"), divisible: false });
		type Item = { group?: Group; children?: Item[] };
		const tree = hierarchy<Item>({ children: sized.map((group) => ({ group })) }).sum((item) => item.group?.bytes ?? 0);
		const tiles = treemap<Item>().size([map.clientWidth, map.clientHeight]).paddingInner(2).round(true)(tree).leaves();
		map.replaceChildren(
			...tiles.flatMap(({ data: { group }, x0, x1, y0, y1 }, rank) => {
				if (!group) return [];
				const tile = make("tile", { label: group.label, size: formatSize(group.bytes) });
				tile.title = `${group.label}: ${formatSize(group.bytes)} in ${formatCount(group.count)} rows`;
				tile.toggleAttribute("disabled", group.key === "");
				Object.assign(tile.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
				tile.style.setProperty("--depth", `${Math.max(10, 34 - 3 * rank)}%`);
				tile.onclick = () => session.ask({ [field]: group.key });
				return [tile];
			}),
		);
	}

	bind(byId("treemap-by", HTMLSelectElement), by, (sizeMap) => state.set({ sizeMap }));
	effect(() => {
		map.hidden = !by();
		draw();
	});
	new ResizeObserver(draw).observe(map);
}
