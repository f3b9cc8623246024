// The 3D view. It is a chunk of its own, fetched with the first model.
import { Camera, Geometry, Mesh, Program, Renderer, Texture, Transform } from "ogl";
import type { ModelMaterials, Pixels, Shape, Span } from "../../core/api.gen.ts";
import { fragment, upload, vertex } from "./shading.ts";

export interface Scene {
	show(shape: Shape, bytes: ArrayBuffer): void;
	showTextures(shown: boolean): void;
	setMaterials(materials: ModelMaterials): void;
	/** With no pixels, the surfaces that have this texture go without. */
	setTexture(index: number, pixels: { result: Pixels; output: Blob } | undefined, outdated: AbortSignal): Promise<void>;
}

/** Undefined in a browser with no WebGL 2. */
export function createScene(canvas: HTMLCanvasElement, gone: AbortSignal): Scene | undefined {
	const settings = { alpha: true, antialias: true, premultipliedAlpha: true, preserveDrawingBuffer: true };
	if (!canvas.getContext("webgl2", settings)) return undefined;
	const renderer = new Renderer({ canvas, dpr: devicePixelRatio, ...settings });
	const { gl } = renderer;
	// A browser has room for only a few contexts.
	gone.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
	const blank = new Texture(gl);
	const flags = { hasColours: { value: false }, hasNormals: { value: false }, cutsOut: { value: false } };
	const uniforms = { ...flags, blends: { value: false }, colours: { value: blank }, normals: { value: blank } };
	const program = new Program(gl, { vertex, fragment, uniforms, cullFace: false, transparent: true });
	const camera = new Camera(gl, { fov: 30, near: 0.02, far: 60 });
	const orbit = { turn: 0.7, tilt: 0.35, distance: 3.9 };
	const stage = canvas.parentElement ?? canvas;
	let mesh: Mesh | undefined;
	let parts: Span[] = [];
	let materials: ModelMaterials | undefined;
	let textures: (Texture | undefined)[] = [];
	let isTextured = true;

	const surfaceOf = (part: Span) => (isTextured ? materials?.surfaces[part.surface] : undefined);
	const blends = (part: Span) => surfaceOf(part)?.alpha === "BLEND";
	function drawPart(part: Span): void {
		const { colour = -1, normals = -1, alpha } = surfaceOf(part) ?? {};
		uniforms.colours.value = textures[colour] ?? blank;
		uniforms.normals.value = textures[normals] ?? blank;
		uniforms.hasColours.value = !!textures[colour];
		uniforms.hasNormals.value = !!textures[normals];
		uniforms.cutsOut.value = alpha === "MASK";
		uniforms.blends.value = blends(part);
		program.depthWrite = !blends(part);
		mesh?.geometry.setDrawRange(part.start, part.count);
		mesh?.draw({ camera });
	}
	const discard = (texture: Texture | undefined) => texture && gl.deleteTexture(texture.texture);
	function draw(): void {
		if (!mesh || gone.aborted || stage.clientHeight === 0) return;
		const aspect = stage.clientWidth / stage.clientHeight;
		const away = orbit.distance / Math.min(1, aspect);
		const level = away * Math.cos(orbit.tilt);
		renderer.setSize(stage.clientWidth, stage.clientHeight);
		camera.perspective({ aspect });
		camera.position.set(level * Math.sin(orbit.turn), away * Math.sin(orbit.tilt), level * Math.cos(orbit.turn));
		camera.lookAt([0, 0, 0]);
		// An empty scene clears the canvas. The parts that are seen through go over the others.
		renderer.render({ scene: new Transform(), camera });
		for (const part of parts) if (!blends(part)) drawPart(part);
		for (const part of parts) if (blends(part)) drawPart(part);
		canvas.dataset.painted = "";
	}
	function move(turn: number, tilt: number, zoom = 0): void {
		orbit.turn += turn;
		orbit.tilt = Math.max(-1.55, Math.min(1.55, orbit.tilt + tilt));
		orbit.distance = Math.max(0.2, Math.min(12, orbit.distance * 2 ** zoom));
		draw();
	}
	follow(canvas, move);
	new ResizeObserver(draw).observe(stage);
	return {
		show(shape, bytes) {
			mesh?.geometry.remove();
			mesh = new Mesh(gl, { program, geometry: geometryOf(renderer, shape, bytes) });
			parts = shape.parts;
			fitInUnitSphere(mesh, shape);
			draw();
		},
		showTextures(shown) {
			isTextured = shown;
			draw();
		},
		setMaterials(next) {
			// The same textures stay on until their new pixels come, so that the model does not flash.
			if (JSON.stringify(next.textures) !== JSON.stringify(materials?.textures)) {
				textures.forEach(discard);
				textures = [];
			}
			materials = next;
			draw();
		},
		async setTexture(index, pixels, outdated) {
			const texture = pixels && (await upload(gl, pixels, !!materials?.textures[index]?.isNormals, outdated));
			if (outdated.aborted) return;
			discard(textures[index]);
			textures[index] = texture;
			draw();
		},
	};
}

const geometryOf = ({ gl }: Renderer, { vertices }: Shape, bytes: ArrayBuffer) =>
	new Geometry(gl, {
		position: { size: 3, data: new Float32Array(bytes, 0, 3 * vertices) },
		normal: { size: 3, data: new Float32Array(bytes, 12 * vertices, 3 * vertices) },
		tangent: { size: 4, data: new Float32Array(bytes, 24 * vertices, 4 * vertices) },
		uv: { size: 2, data: new Float32Array(bytes, 40 * vertices, 2 * vertices) },
		index: { data: new Uint32Array(bytes, 48 * vertices) },
	});

function fitInUnitSphere(mesh: Mesh, { least, most }: Shape): void {
	const sides = most.map((end, axis) => end - (least[axis] ?? 0));
	const scale = 2 / (Math.hypot(...sides) || 1);
	const [x = 0, y = 0, z = 0] = most.map((end, axis) => -scale * (end - (sides[axis] ?? 0) / 2));
	mesh.scale.set(scale, scale, scale);
	mesh.position.set(x, y, z);
	mesh.updateMatrixWorld();
}

const keySteps: Record<string, [turn: number, tilt: number, zoom?: number]> = {
	ArrowLeft: [0.2, 0],
	ArrowRight: [-0.2, 0],
	ArrowUp: [0, -0.2],
	ArrowDown: [0, 0.2],
	"+": [0, 0, -0.25],
	"=": [0, 0, -0.25],
	"-": [0, 0, 0.25],
};

function follow(canvas: HTMLCanvasElement, move: (turn: number, tilt: number, zoom?: number) => void): void {
	canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
	canvas.onpointermove = (event) => {
		if (canvas.hasPointerCapture(event.pointerId)) move(-event.movementX / 120, event.movementY / 120);
	};
	canvas.onwheel = (event) => {
		// Otherwise the wheel could not scroll the pane past the model.
		if (!event.ctrlKey && document.activeElement !== canvas && !canvas.closest("dialog")) return;
		event.preventDefault();
		move(0, 0, event.deltaY / 600);
	};
	canvas.onkeydown = (event) => {
		const step = keySteps[event.key];
		if (!step || event.ctrlKey) return;
		event.preventDefault();
		move(...step);
	};
}
