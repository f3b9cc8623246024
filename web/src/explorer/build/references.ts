// References that are typed on the Build tab. They are kept with the project until they are applied.
import { effect } from "@preact/signals-core";
import type { ProjectItem } from "../../core/api.gen.ts";
import { createState } from "../../ui/state.ts";
import { keepReferences, recallReferences, type TypedReferences } from "../project/kept.ts";
import type { Session } from "../session.ts";

type Target = Pick<ProjectItem, "id" | "partition">;

export class References {
	#state = createState({ typed: {} as TypedReferences, recalled: 0 });
	#writesUnderWay = 0;

	constructor(private readonly session: Session) {
		effect(() => {
			const { key } = session.projects.state;
			this.#state.set({ typed: {} });
			void recallReferences(key).then((typed) => {
				if (key === session.projects.state.key) this.#state.set({ typed, recalled: this.#state.recalled + 1 });
			});
		});
		addEventListener("beforeunload", (event) => {
			if (this.#writesUnderWay > 0) event.preventDefault();
		});
	}

	/** Counts the times that they were read from the storage, after which the list must be drawn again. */
	get recalled(): number {
		return this.#state.recalled;
	}

	/** An earlier release stored references without a partition. Those apply to the resource in any partition. */
	#nameOf({ id, partition }: Target): string {
		return id in this.#state.typed || !partition ? id : `${id} ${partition}`;
	}

	typedFor(target: Target): string | undefined {
		return this.#state.typed[this.#nameOf(target)];
	}

	/** Without a text, what was typed is dropped. */
	type(target: Target, text?: string): void {
		const name = this.#nameOf(target);
		const { [name]: _, ...others } = this.#state.typed;
		this.#state.set({ typed: text === undefined ? others : { ...others, [name]: text } });
		this.#writesUnderWay++;
		void keepReferences(this.session.projects.state.key, name, text).finally(() => this.#writesUnderWay--);
	}

	async apply(target: Target): Promise<void> {
		const { core, projects } = this.session;
		const text = this.typedFor(target);
		if (text === undefined) return;
		const edit = { kind: "references", id: target.id, partition: target.partition, text };
		const onKept = () => this.typedFor(target) === text && this.type(target);
		await projects.change(() => core.call("editItem", edit), { reloads: false, onKept });
	}

	/** What was typed for a resource that has since left the project stays as it is, since Undo may bring that back. */
	async applyAll(): Promise<void> {
		for (const name of Object.keys(this.#state.typed)) {
			const { items } = await this.session.projects.ask("items", { text: name.split(" ")[0] ?? "", further: 0 });
			const item = items.find((item) => this.#nameOf(item) === name && !item.deletion && !item.failed);
			if (item) await this.apply(item);
		}
	}
}
