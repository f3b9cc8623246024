import type { State } from "../core/api.gen.ts";
import { OutcomeView } from "../playground/outcome.ts";
import { Core } from "../ui/core.ts";
import { make, slot } from "../ui/dom.ts";
import { report } from "../ui/notices.ts";
import { copyLink, linkTo } from "../ui/share.ts";

// No worker starts until an example is touched.
const core = new Core("explorer");

interface Example {
	route: string;
	state(): State;
	run(): Promise<unknown>;
	reset?(): void;
}

function hashExample(form: HTMLFormElement): Example {
	const state = () => ({
		text: slot(form, "text", HTMLTextAreaElement).value,
		rule: slot(form, "rule", HTMLSelectElement).value,
	});
	const run = async () => {
		const { lines } = await core.call("hash", { ...state(), line: 0 });
		const rows = lines.map(({ id, text, malformed }) => {
			const row = make("example-hash", { id, text });
			slot(row, "malformed").hidden = !malformed;
			return row;
		});
		slot(form, "hashes").replaceChildren(...rows);
	};
	return { route: "hash/", state, run };
}

function gameExample(form: HTMLFormElement, system: string, onAsk: () => void): Example {
	const view = new OutcomeView(core, form, onAsk);
	const printed = view.question;
	const text = (name: string) => form.querySelector<HTMLTextAreaElement>(`textarea[data-slot=${name}]`)?.value ?? "";
	const state = () => ({ system, definition: text("definition"), contents: text("contents"), ...view.question });
	// The printed result is the last good one until the first answer comes.
	let woken: Promise<unknown> | undefined;
	const original = state();
	return {
		route: "playground/",
		state,
		run: async () => {
			woken ??= view.play(original);
			await woken;
			await view.play(state());
		},
		reset: () => {
			view.question = printed;
		},
	};
}

/** Makes a printed example editable, resettable and shareable. */
export function wake(form: HTMLFormElement): void {
	const refresh = () => {
		for (const area of form.querySelectorAll("textarea")) area.rows = Math.min(30, area.value.split("\n").length);
		const relink = async () => {
			slot(form, "open", HTMLAnchorElement).href = await linkTo(core, example.route, example.state());
		};
		example.run().then(relink).catch(report);
	};
	const { system } = form.dataset;
	const example = system ? gameExample(form, system, refresh) : hashExample(form);
	form.addEventListener("input", ({ target }) => (system && target instanceof HTMLSelectElement) || refresh());
	for (const event of ["pointerenter", "focusin"]) form.addEventListener(event, refresh, { once: true });
	form.addEventListener("reset", () => {
		example.reset?.();
		// The fields are restored after this event.
		setTimeout(refresh);
	});
	slot(form, "share").onclick = () => copyLink(core, example.route, example.state()).catch(report);
}
