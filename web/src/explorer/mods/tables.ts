// A resource that mods share: a row for each contested place, and a column for the game and for each mod.
import { effect } from "@preact/signals-core";
import type { ContestCell, ContestColumn, ContestLinks, ContestRow, IDLink, ModTable } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { bind } from "../../ui/state.ts";
import { titleOf } from "../resource-line.ts";
import type { Session } from "../session.ts";
import { offerPair } from "../viewer/change-rows.ts";
import { linked } from "../viewer/links.ts";

/** Each state of a cell is said in words, so that colour is never the only sign of it. */
const marks: Record<string, { text: string; tone: string }> = {
	wins: { text: "✓ wins", tone: "wins" },
	agrees: { text: "same", tone: "" },
	loses: { text: "lost", tone: "warning" },
	fails: { text: "✕ fails", tone: "error" },
};

export function setUpModTables(session: Session): void {
	const { state, core } = session;
	const dialog = byId("mod-tables", HTMLDialogElement);
	const close = () => state.set({ tableShown: undefined });
	slot(dialog, "close").onclick = close;
	dialog.oncancel = close;
	bind(
		slot(dialog, "search", HTMLInputElement),
		() => state.tableSearch,
		(tableSearch) => state.set({ tableSearch }),
	);
	const answer = Answer.to({
		label: "Comparing mods",
		question: () =>
			state.tableShown && { resource: state.tableShown, text: state.tableSearch, further: state.furtherPlaces },
		ask: async ({ resource, ...request }, options) => ({
			title: `Who wins in ${titleOf(resource)}`,
			tables: await core.call("modTables", { ...request, name: resource.choice.name }, options),
		}),
	});
	effect(() => {
		if (answer.stopped) queueMicrotask(close);
		const place = slot(dialog, "tables");
		if (!answer.value) {
			place.replaceChildren();
			return dialog.close();
		}
		const { title, tables } = answer.value;
		fill(dialog, { title });
		// A table's frame stays, so that "Show more" keeps its focus and the table stays where it was scrolled to.
		for (const [i, table] of tables.entries()) {
			const frame = place.children[i] ?? place.appendChild(make("contest-table"));
			if (frame instanceof HTMLElement) drawTable(session, frame, table, tables.length > 1);
		}
		if (!dialog.open) dialog.showModal();
	});
}

function drawTable(session: Session, frame: HTMLElement, table: ModTable, isOneOfSeveral: boolean): void {
	const { state } = session;
	const { chunk = "", columns, pairs, rows, links, more } = table;
	fill(frame, { chunk: isOneOfSeveral ? `In ${chunk}` : "", more, none: rows.length > 0 ? "" : "No row matches." });
	slot(frame, "further").onclick = () => state.set({ furtherPlaces: state.furtherPlaces + 1 });
	const heads = columns.map(({ name, file }, i) => {
		const head = make("contest-column", { name, file: file === name ? "" : file });
		offerPair(session, slot(head, "pair"), pairs[i]);
		return head;
	});
	slot(frame, "columns").replaceChildren(slot(frame, "corner"), ...heads);
	slot(frame, "rows").replaceChildren(...rows.map((row, i) => drawRow(session, row, columns, links[i])));
}

/** The winner is named beside the place too, since its column may be far out of view. */
function drawRow(
	session: Session,
	{ place, caption = "", cells }: ContestRow,
	columns: ContestColumn[],
	links?: ContestLinks,
): HTMLElement {
	const winner = columns[cells.findLastIndex(({ state }) => state === "wins")];
	const row = make("contest-row", { winner: winner ? `${winner.name} wins.` : "" });
	slot(row, "place").append(...linked(session, place, links?.place));
	slot(row, "caption").append(...linked(session, caption, links?.caption));
	row.append(...cells.map((cell, i) => drawCell(session, cell, links?.cells[i])));
	return row;
}

function drawCell(session: Session, { text, state }: ContestCell, links?: IDLink[]): HTMLElement {
	const mark = marks[state];
	const cell = make("contest-cell", { state: mark?.text ?? "" });
	slot(cell, "text").append(...linked(session, text, links));
	cell.dataset.state = state;
	slot(cell, "state").dataset.state = mark?.tone ?? "";
	return cell;
}
