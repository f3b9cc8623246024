import { hierarchy, treemap } from "d3-hierarchy";
import type { Group } from "../core/api.gen.ts";
import { byId, make } from "../ui/dom.ts";
import { formatCount, formatSize } from "../ui/format.ts";
import { Latest } from "../ui/job.ts";
import { report } from "../ui/notices.ts";
import type { Session } from "./session.ts";

/** Beyond this many, tiles are too small to see or click. */
const mostTiles = 80;

/** The rows' size by partition, source, type or folder. A click on a tile filters the table. */
export function setUpTreemap(session: Session): void {
	const map = byId("treemap");
	const by = byId("treemap-by", HTMLSelectElement);
	const latest = new Latest();
	let groups: Group[] = [];

	function draw(): void {
		const sized = groups.filter((group) => group.bytes > 0);
		const rest = sized.splice(mostTiles);
		const sum = (field: "count" | "bytes") => rest.reduce((total, group) => total + group[field], 0);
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
				tile.onclick = () => session.ask({ [by.value]: group.key });
				return [tile];
			}),
		);
	}

	async function refresh(): Promise<void> {
		const signal = latest.next();
		if (by.value === "partition" && session.overview?.system === "c4") by.value = "source";
		map.hidden = by.value === "";
		if (map.hidden || !session.overview) return;
		groups = await session.core.call("groups", { query: session.query, by: by.value }, { signal });
		draw();
	}

	by.onchange = () => refresh().catch(report);
	for (const change of ["game", "names", "query"] as const) session.on(change, () => void refresh().catch(report));
	new ResizeObserver(draw).observe(map);
}
