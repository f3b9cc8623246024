import { computed, effect, untracked } from "@preact/signals-core";
import type { HitRow, SearchStatus } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { byId, fill, make, slot } from "../../ui/dom.ts";
import { PagedGrid } from "../../ui/paged-grid.ts";
import type { Session } from "../session.ts";

const invitation = "Type words, a number or an ID to find it in the game's text, JSON, repository and entities.";

/** The results of a search inside resources, which take the table's place and are listed as they come. */
export class InsideResults {
	#grid: PagedGrid<HitRow>;
	#search: Answer<SearchStatus>;
	/** True from Enter in the search box until there is a result to open. */
	#opensFirst = false;

	constructor(private readonly session: Session) {
		const { state, core, labels } = session;
		const pane = byId("inside");
		const asked = computed(() => !!state.query.inside && state.query.text.trim() !== "");
		const search = Answer.to({
			label: "Searching inside",
			wanted: () => state.tab === "resources",
			question: () =>
				asked.value ? session.about({ query: state.query, follows: [labels.version, state.worker] }) : undefined,
			async ask({ query }, options) {
				await labels.supply();
				return { text: query.text, ...(await core.call("searchInside", query, options)) };
			},
			improve: (question, { done }) => (done ? undefined : question),
		});
		this.#search = search;
		this.#grid = new PagedGrid(byId("hits"), {
			draw: drawHit,
			fetch: (start, count) => core.call("hits", { query: state.query, start, count }),
			choose: (hit) => this.#open(hit),
			outdated: () => search.waiting,
		});
		byId("search-inside").onclick = () => this.#turn(!state.query.inside);
		byId("try-inside").onclick = () => this.#turn(true);
		slot(pane, "resume").onclick = () => {
			byId("hits").focus();
			search.retry();
		};
		byId("hits").addEventListener("keydown", async (event) => {
			if (event.key !== "Enter") return;
			event.preventDefault();
			if (await session.detail.settled()) slot(byId("detail"), "name").focus();
		});
		effect(() => {
			const isOn = !!state.query.inside;
			byId("search-inside").ariaPressed = String(isOn);
			byId("pane-list").toggleAttribute("data-inside", isOn);
			pane.hidden = !isOn;
		});
		effect(() => {
			const isOutdated = search.waiting || search.stopped || search.value?.text !== state.query.text;
			const status = isOutdated ? undefined : search.value;
			const isStopped = search.stopped || (!!status && !status.done && !search.improving);
			const summary = asked.value ? (status?.summary ?? (isStopped ? "" : "Searching…")) : invitation;
			fill(pane, { summary: isStopped ? `Stopped. ${summary}` : summary, note: status?.note ?? "" });
			slot(pane, "resume").hidden = !isStopped;
			byId("hits").ariaBusy = String(search.waiting || search.improving);
			untracked(() => this.#draw(status));
		});
	}

	#turn(inside: boolean): void {
		this.session.ask({ inside });
		byId("search").focus();
	}

	#draw(status: SearchStatus | undefined): void {
		const { state } = this.session;
		if (!status) {
			this.#grid.reset(0, []);
			return;
		}
		this.#grid.grow(status.total);
		const followed = state.followedID === state.query.text ? status.defining : -1;
		const position = this.#opensFirst && status.total > 0 ? 0 : followed;
		if (position >= 0 || status.done) {
			this.#opensFirst = false;
			state.set({ followedID: "" });
		}
		if (position >= 0) this.#grid.activate(position);
	}

	#open({ choice, spot }: HitRow): void {
		const { session } = this;
		// Running down the results with the arrow keys does not make a step of each for Back to undo.
		const isRunning = byId("hits").matches(":focus-visible") && session.state.choice?.spot;
		if (isRunning) session.state.set({ choice: { ...choice, spot: { ...spot, visit: Math.random() } } });
		else session.showSpot(choice, spot);
	}

	/** Opens the first result of what has been typed, as soon as there is one. */
	chooseFirst(): void {
		byId("hits").focus();
		const search = this.#search;
		if (!search.waiting && search.value?.total) this.#grid.activate(0);
		else this.#opensFirst = search.waiting || search.improving;
	}
}

function drawHit(hit: HitRow | undefined): HTMLElement {
	if (!hit) return make("hit");
	const { before, match, after, where, resource, type, title } = hit;
	const row = make("hit", { before, match, after, where, resource: `${resource} ${type}` });
	row.title = `${where}\n${title}`;
	row.dataset.state = "";
	return row;
}
