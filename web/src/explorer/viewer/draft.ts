// The project's version of a resource: a tree, and the chosen node's fields as controls. Each act is one step.
import { computed, effect, untracked } from "@preact/signals-core";
import type { Act, IDLink } from "../../core/api.gen.ts";
import { Answer } from "../../ui/answer.ts";
import { Failure } from "../../ui/core.ts";
import { fill, make, showState, slot } from "../../ui/dom.ts";
import { describe, report, showNote } from "../../ui/notices.ts";
import type { Showing } from "./drawer.ts";
import { type Acting, Inputs } from "./inputs.ts";
import { follow } from "./links.ts";
import { drawOffers, resumeJSON } from "./offers.ts";
import { setUpBrowsing } from "./tree.ts";

export function drawDraft(showing: Showing): HTMLElement {
	const { session, subject } = showing;
	const { projects, core } = session;
	const element = make("view-draft");
	const place = slot(element, "fields");
	const language = computed(() => session.state.textQuery.language);
	const drafted = () => ({ subject, language: language.value });
	const state = setUpBrowsing(showing, element, {
		name: "editing",
		ask: (request, options) => projects.ask("draftOutline", { ...request, ...drafted() }, options),
		follow: () => [projects.state.changes, language.value],
	});
	const form = Answer.to({
		question: () =>
			state.key && !state.gone
				? { node: { ...drafted(), key: state.key }, follows: projects.state.changes }
				: undefined,
		ask: async ({ node }, options) => ({ key: node.key, ...(await projects.ask("draftForm", node, options)) }),
	});
	let shown: { key: string; inputs: Inputs; acting: Acting } | undefined;

	const goTo = (key: string) => state.set({ sought: key, key, chosen: -1, closed: [] });

	/** A node of this resource may be in the project's version alone, so it is sought in this tree. */
	function followLink(link: IDLink): void {
		if (link.key && link.choice?.name === subject.name) goTo(link.key);
		else follow(session, link);
	}

	async function send(act: Act): Promise<string> {
		try {
			// A node that is sought stays in the list, even if the change takes it out of the search.
			if (state.key === act.node) state.set({ sought: act.node });
			const done = await projects.change(() => core.call("draftAct", { ...drafted(), act }));
			if (done.note) showNote(done.note);
			if (done.node) goTo(done.node);
			await form.settled();
			if (done.field) shown?.inputs.focus(done.field);
			return "";
		} catch (error) {
			const problem = error instanceof Failure ? describe(error, "Not changed") : "";
			// Once the user has gone on to another node, there is no field left to show the refusal in.
			if (!problem || state.gone || state.key !== act.node) report(error);
			return problem || "Not changed.";
		}
	}

	effect(() => {
		const page = form.value;
		place.ariaBusy = String(form.waiting);
		if (form.waiting) return;
		untracked(() => {
			const hadFocus = place.contains(document.activeElement);
			const { key = "", label = "", note = "", mark = "", inputs = [], offers = [], links = [] } = page ?? {};
			if (shown?.key !== key) {
				const acting: Acting = {
					id: `${subject.name}/${key}`,
					act: (kind, field, controls) => send({ kind, node: key, field, controls }),
					follow: followLink,
					suggest: (kind, text) => projects.ask("draftSuggest", { ...drafted(), kind, text }),
				};
				shown = { key, acting, inputs: new Inputs(slot(place, "list"), acting) };
				fill(place, { asking: "" }).scrollTop = 0;
				resumeJSON(place, offers, acting);
			}
			fill(place, { chosen: label, more: note, refusal: "" });
			if (mark) showState(slot(place, "chosen").appendChild(make("draft-mark")), mark);
			drawOffers(place, offers, shown.acting, async () => {
				await projects.ready();
				return (await form.settled())?.offers ?? [];
			});
			shown.inputs.show(inputs, links);
			if (hadFocus && !place.contains(document.activeElement)) place.focus({ preventScroll: true });
		});
	});
	return element;
}
