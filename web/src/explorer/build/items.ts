// The inputs, resources and deletions that the Build tab lists.
import { computed, effect, untracked } from "@preact/signals-core";
import type { ItemEdit, Plan, ProjectInput, ProjectItem } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, replaceButtons, slot, updateList } from "../../ui/dom.ts";
import { acceptChosen } from "../../ui/drop.ts";
import { formatSize } from "../../ui/format.ts";
import { clearNotices, report } from "../../ui/notices.ts";
import { bind } from "../../ui/state.ts";
import { Batch } from "../project/batch.ts";
import type { Session } from "../session.ts";
import { addOpenMods } from "./adding.ts";
import type { References } from "./references.ts";

/** A list that is no longer than this has no search field. */
const fewItems = 8;

/** What the project's stage depends on. Building needs no game, but follows one that is open. */
export const stageFollows = ({ state, names, projects }: Session): unknown[] => [
	projects.state.changes,
	state.worker,
	state.overview,
	names.version,
];

export async function editItem({ core, projects }: Session, edit: ItemEdit, batch?: Batch): Promise<void> {
	clearNotices();
	const request = { ...edit, batch: await batch?.lend(core) };
	await projects.change(() => core.call("editItem", request), { reloads: false, batch });
}

/** The second click of a double click would land on the row that has moved into the first one's place. */
function onSingleClick(button: HTMLElement, action: () => Promise<unknown>): void {
	button.onclick = ({ detail }) => void (detail < 2 && action().catch(report));
}

export function setUpItems(
	session: Session,
	panel: HTMLElement,
	references: References,
	plan: Answer<Plan | string>,
): void {
	const { state, projects } = session;
	const search = byId("build-search", HTMLInputElement);
	const list = slot(panel, "items");
	// It is the plan that finds out which files are untouched.
	const untouched = computed(() => typeof plan.value === "object" && plan.value.unchanged > 0 && plan.value);
	const items = Answer.to({
		wanted: () => state.tab === "build" && state.overview?.system !== "c4",
		question: () => ({
			request: { text: state.itemSearch, further: state.furtherItems },
			follows: [stageFollows(session), untouched.value],
		}),
		ask: ({ request }, options) => projects.ask("items", request, options),
	});
	bind(
		search,
		() => state.itemSearch,
		(itemSearch) => state.set({ itemSearch }),
	);
	slot(panel, "further").onclick = () => state.set({ furtherItems: state.furtherItems + 1 });
	effect(() => {
		const { total = 0, items: listed = [], more = "", lines = "" } = items.value ?? {};
		const hadFocus = list.contains(document.activeElement);
		// Only the rows that have changed are drawn again, so that an edit costs the same in a long list.
		const rows = listed.map((item) => ({ item, recalled: references.recalled }));
		untracked(() => {
			search.hidden = total <= fewItems && !state.itemSearch;
			updateList(list, rows, ({ item }) => drawItem(session, references, item));
		});
		slot(panel, "none").hidden = total === 0 || listed.length > 0;
		slot(panel, "translation").hidden = !lines;
		fill(panel, { more, lines });
		if (hadFocus && !list.contains(document.activeElement)) byId("project-undo").focus();
	});
	effect(() => {
		const { inputs = [], openMods = [] } = items.value ?? {};
		const focused = panel.querySelector<HTMLButtonElement>("[data-slot=inputs] :focus, #build-open-mods:focus");
		slot(panel, "added").hidden = inputs.length === 0;
		replaceButtons(
			slot(panel, "inputs"),
			inputs.map((input, at) => drawInput(session, input, at, inputs.length)),
		);
		const button = byId("build-open-mods");
		button.hidden = openMods.length === 0;
		button.textContent = openMods.length > 1 ? `Add the ${openMods.length} open mods` : `Add ${openMods[0]?.name}`;
		onSingleClick(button, () => addOpenMods(session, openMods));
		if (focused) keepFocusNear(panel, focused);
	});
	// The one file input is told which resource it is choosing for.
	acceptChosen("build-replacement", async (files) => {
		const { id = "", partition } = byId("build-replacement").dataset;
		await editItem(session, { kind: "replace", id, partition }, await Batch.of(files));
	});
}

/** If a button has gone, the focus goes to another of the same input's, or else to Undo. */
function keepFocusNear(panel: HTMLElement, { value }: HTMLButtonElement): void {
	if (panel.querySelector(":focus")?.checkVisibility()) return;
	const inputOf = (value: string) => value.split(" ")[1];
	const buttons = [...slot(panel, "inputs").querySelectorAll("button")];
	(buttons.find((other) => !other.hidden && inputOf(other.value) === inputOf(value)) ?? byId("project-undo")).focus();
}

function drawInput({ projects }: Session, input: ProjectInput, at: number, count: number): HTMLElement {
	const { id, name, note, modified } = input;
	const date =
		modified && modified > 0 && new Date(modified).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
	const element = make("build-input", { name, note: date ? `${note} · dated ${date}` : note });
	for (const [kind, applies] of [
		["move-earlier", at > 0],
		["move-later", at < count - 1],
		["remove-input", true],
	] as const) {
		const button = slot(element, kind, HTMLButtonElement);
		Object.assign(button, { value: `${kind} ${id}`, hidden: !applies });
		onSingleClick(button, () => projects.act({ kind, name: id }));
	}
	return element;
}

function badgeOf({ deletion, failed, unchanged }: ProjectItem): string {
	if (unchanged) return "same as the game";
	if (failed) return "left out";
	return deletion ? "deletes" : "";
}

function drawItem(session: Session, references: References, item: ProjectItem): HTMLElement {
	const { id, partition = "", name, deletion, failed, type, size, where, origin } = item;
	const facts = deletion || failed ? [where] : [name && id, type, formatSize(size), where, origin];
	const badge = badgeOf(item);
	const element = make("build-item", { name: name || id, badge, about: facts.filter(Boolean).join(" · ") });
	if (item.unchanged) slot(element, "badge").dataset.state = "";
	for (const action of ["look", "replace", "edit", "delete"]) slot(element, action).hidden = deletion || failed;
	slot(element, "look").onclick = () => session.state.set({ projectShown: { name: id, partition } });
	slot(element, "replace").onclick = () => {
		Object.assign(byId("build-replacement").dataset, { id, partition });
		byId("build-replacement").click();
	};
	for (const kind of ["delete", "remove"]) {
		onSingleClick(slot(element, kind), async () => {
			await editItem(session, { kind, id, partition });
			references.type(item);
		});
	}
	if (!deletion && !failed) drawReferences(references, element, item);
	return element;
}

function drawReferences(references: References, element: HTMLElement, item: ProjectItem): void {
	const text = slot(element, "references", HTMLTextAreaElement);
	const show = (open: boolean) => {
		slot(element, "editing").hidden = !open;
		slot(element, "edit").ariaExpanded = String(open);
	};
	text.value = references.typedFor(item) ?? item.references;
	text.oninput = () => references.type(item, text.value);
	show(references.typedFor(item) !== undefined);
	slot(element, "edit").onclick = () => show(!!slot(element, "editing").hidden);
	slot(element, "apply").onclick = () => references.apply(item).then(() => show(false), report);
}
