// A model to orbit, in one level of detail at a time. Its shape is drawn first, and each texture as it comes.
import { computed, effect, untracked } from "@preact/signals-core";
import type { ModelMaterials, Subject } from "../../core/api.gen.ts";
import { Failure } from "../../ui/core.ts";
import { fill, make, slot } from "../../ui/dom.ts";
import { describe, report } from "../../ui/notices.ts";
import type { Showing } from "./drawer.ts";
import type { Scene } from "./scene.ts";

/** Draws a copy as it is, for a comparison. */
export const drawModel = (showing: Showing) => draw(showing, false);

/** Draws it with the textures and materials that the open project replaces. */
export const drawModelWithProject = (showing: Showing) => draw(showing, true);

/** The copy as it is to be drawn or saved now. */
export async function withProject({
	session: { projects, state },
	subject,
}: Pick<Showing, "session" | "subject">): Promise<Subject> {
	await projects.ready();
	return projects.state.summary.hasEdits && !state.previewing ? { ...subject, withProject: true } : subject;
}

function draw(showing: Showing, followsProject: boolean): HTMLElement {
	const element = make("view-model");
	const levels = slot(element, "levels", HTMLSelectElement);
	levels.append(...showing.inside.levels.map((triangles, i) => new Option(`Level ${i + 1}: ${triangles}`)));
	if (levels.length === 0) element.hidden = true;
	else start(showing, element, followsProject).catch(report);
	return element;
}

async function start(showing: Showing, element: HTMLElement, followsProject: boolean): Promise<void> {
	const { session, subject, inside, gone } = showing;
	const { createScene } = await import("./scene.ts");
	if (gone.aborted) return;
	const scene = createScene(slot(element, "canvas", HTMLCanvasElement), gone);
	const levels = slot(element, "levels", HTMLSelectElement);
	async function show(): Promise<void> {
		const index = levels.selectedIndex;
		const { result, output } = await session.core.produce("model", { subject, index }, { signal: gone });
		const bytes = await output.arrayBuffer();
		if (!gone.aborted && index === levels.selectedIndex) scene?.show(result, bytes);
	}
	if (scene) {
		const textured = slot(element, "textured", HTMLInputElement);
		textured.onchange = () => scene.showTextures(textured.checked);
		levels.onchange = () => show().catch(report);
		await show();
	} else {
		for (const name of ["stage", "tools"]) slot(element, name).hidden = true;
		fill(element, {
			trouble: `This browser has no WebGL to draw it. Its levels of detail: ${inside.levels.join("; ")}.`,
		});
	}
	if (gone.aborted) return;
	const changes = computed(() => (followsProject ? session.projects.state.changes : 0));
	const stop = effect(() => {
		void changes.value;
		const outdated = new AbortController();
		untracked(async () => {
			const asked = followsProject ? await withProject(showing) : subject;
			await dress({ ...showing, subject: asked, gone: outdated.signal }, element, scene);
		}).catch(report);
		return () => outdated.abort();
	});
	gone.addEventListener("abort", stop);
}

/** Lists the materials, and puts their textures on. What fails is named below the model, which stays. */
async function dress(showing: Showing, element: HTMLElement, scene: Scene | undefined): Promise<void> {
	const { session, subject, gone } = showing;
	const notes = slot(element, "notes");
	const explain = (what: string) => (error: unknown) => {
		if (!(error instanceof Failure)) throw error;
		if (!gone.aborted) notes.append(make("model-note", { text: describe(error, what) }));
	};
	if (gone.aborted) return;
	element.ariaBusy = "true";
	notes.replaceChildren();
	if (subject.withProject) {
		notes.append(make("model-note", { text: "It is drawn and saved with any textures that your project replaces." }));
	}
	const materials = await session.core
		.call("materials", subject, { signal: gone })
		.catch(explain("It is drawn without materials"));
	if (gone.aborted) return;
	if (materials) {
		notes.append(...materials.notes.map((text) => make("model-note", { text })));
		drawLinks(showing, slot(element, "materials"), materials);
		scene?.setMaterials(materials);
	}
	for (const [index, { id }] of (scene && materials ? materials.textures : []).entries()) {
		const pixels = await session.core
			.produce("meshTexture", { subject, index }, { signal: gone })
			.catch(explain(`The texture ${id} is not drawn`));
		await scene?.setTexture(index, pixels || undefined, gone);
		if (gone.aborted) return;
	}
	element.ariaBusy = "false";
}

function drawLinks({ session }: Showing, place: HTMLElement, { surfaces, links }: ModelMaterials): void {
	place.hidden = links.length === 0;
	const buttons = links.map((choice, i) => {
		const button = make("model-material", { name: surfaces[i]?.name ?? "" });
		button.onclick = () => session.history.go({ tab: "resources", choice });
		return button;
	});
	slot(place, "links").replaceChildren(...buttons);
}
