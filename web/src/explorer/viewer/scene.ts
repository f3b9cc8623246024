// The 3D view. It is a chunk of its own, fetched with the first model.
import { Camera, Geometry, Mesh, Program, Renderer } from "ogl";
import type { Shape } from "../../core/api.gen.ts";

const vertex = `#version 300 es
in vec3 position;
uniform mat4 modelViewMatrix, projectionMatrix;
out vec3 seen;
void main() {
	vec4 place = modelViewMatrix * vec4(position, 1);
	seen = place.xyz;
	gl_Position = projectionMatrix * place;
}`;

// Each triangle is lit by its own slope, so no normals are needed.
const fragment = `#version 300 es
precision highp float;
in vec3 seen;
out vec4 colour;
void main() {
	vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
	float key = max(0., dot(normal, normalize(vec3(-.45, .65, .6))));
	float fill = max(0., dot(normal, normalize(vec3(.8, -.1, .4))));
	colour = vec4(vec3(.2, .24, .31) + key * vec3(.62, .59, .53) + fill * vec3(.1, .14, .2), 1);
}`;

interface Scene {
	show(shape: Shape, bytes: ArrayBuffer): void;
}

/** Undefined in a browser with no WebGL 2. */
export function createScene(canvas: HTMLCanvasElement, gone: AbortSignal): Scene | undefined {
	const settings = { alpha: true, antialias: true, premultipliedAlpha: true, preserveDrawingBuffer: true };
	if (!canvas.getContext("webgl2", settings)) return undefined;
	const renderer = new Renderer({ canvas, dpr: devicePixelRatio, ...settings });
	const { gl } = renderer;
	// A browser has room for only a few contexts.
	gone.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
	const program = new Program(gl, { vertex, fragment, cullFace: false });
	const camera = new Camera(gl, { fov: 30, near: 0.02, far: 60 });
	const orbit = { turn: 0.7, tilt: 0.35, distance: 3.9 };
	const stage = canvas.parentElement ?? canvas;
	let mesh: Mesh | undefined;

	function draw(): void {
		if (!mesh || gone.aborted || stage.clientHeight === 0) return;
		const aspect = stage.clientWidth / stage.clientHeight;
		const away = orbit.distance / Math.min(1, aspect);
		const level = away * Math.cos(orbit.tilt);
		renderer.setSize(stage.clientWidth, stage.clientHeight);
		camera.perspective({ aspect });
		camera.position.set(level * Math.sin(orbit.turn), away * Math.sin(orbit.tilt), level * Math.cos(orbit.turn));
		camera.lookAt([0, 0, 0]);
		renderer.render({ scene: mesh, camera, frustumCull: false });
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
			fitInUnitSphere(mesh, shape);
			draw();
		},
	};
}

const geometryOf = ({ gl }: Renderer, { vertices }: Shape, bytes: ArrayBuffer) =>
	new Geometry(gl, {
		position: { size: 3, data: new Float32Array(bytes, 0, 3 * vertices) },
		index: { data: new Uint32Array(bytes, 12 * vertices) },
	});

function fitInUnitSphere(mesh: Mesh, { least, most }: Shape): void {
	const sides = most.map((end, axis) => end - (least[axis] ?? 0));
	const scale = 2 / (Math.hypot(...sides) || 1);
	const [x = 0, y = 0, z = 0] = most.map((end, axis) => -scale * (end - (sides[axis] ?? 0) / 2));
	mesh.scale.set(scale, scale, scale);
	mesh.position.set(x, y, z);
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
