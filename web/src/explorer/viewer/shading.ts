// How a model is lit and textured. The light moves with the camera.
import { type OGLRenderingContext, Texture } from "ogl";
import type { Pixels } from "../../core/api.gen.ts";

export const vertex = `#version 300 es
in vec3 position, normal;
in vec4 tangent;
in vec2 uv;
uniform mat4 modelViewMatrix, projectionMatrix;
out vec3 seen, outwards, right, up;
out vec2 place;
void main() {
	seen = (modelViewMatrix * vec4(position, 1)).xyz;
	outwards = normalize(mat3(modelViewMatrix) * normal);
	right = normalize(mat3(modelViewMatrix) * tangent.xyz);
	up = cross(outwards, right) * tangent.w;
	place = uv;
	gl_Position = projectionMatrix * vec4(seen, 1);
}`;

// The colour texture is sampled as linear light, and the result is turned back at the end.
export const fragment = `#version 300 es
precision highp float;
in vec3 seen, outwards, right, up;
in vec2 place;
uniform sampler2D colours, normals;
uniform bool hasColours, hasNormals, cutsOut, blends;
out vec4 colour;
void main() {
	vec4 paint = hasColours ? texture(colours, place) : vec4(.4, .42, .46, 1);
	vec3 bend = hasNormals ? texture(normals, place).xyz * 2. - 1. : vec3(0, 0, 1);
	if (cutsOut && paint.a < .5) discard;
	vec3 normal = normalize(mat3(right, up, outwards) * bend) * (gl_FrontFacing ? 1. : -1.);
	vec3 key = normalize(vec3(-.45, .65, .6));
	float fill = max(0., dot(normal, normalize(vec3(.8, -.1, .4))));
	vec3 light = vec3(.14, .15, .18) + max(0., dot(normal, key)) * vec3(.86, .84, .8) + fill * vec3(.16, .19, .24);
	float shine = .06 * pow(max(0., dot(normal, normalize(key - normalize(seen)))), 24.);
	float alpha = blends ? paint.a : 1.;
	colour = vec4(pow(min(paint.rgb * light + shine, 1.), vec3(1. / 2.2)) * alpha, alpha);
}`;

/** A texture is read and handed over so many bytes at a time, since all at once would hold up the page. */
const stripBytes = 1 << 19;

/** Gives undefined if it is outdated before it is whole. */
export async function upload(
	gl: OGLRenderingContext,
	{ result: { width, height }, output }: { result: Pixels; output: Blob },
	isNormals: boolean,
	outdated: AbortSignal,
): Promise<Texture | undefined> {
	const texture = new Texture(gl, {
		width,
		height,
		internalFormat: isNormals ? WebGL2RenderingContext.RGBA8 : WebGL2RenderingContext.SRGB8_ALPHA8,
		wrapS: gl.REPEAT,
		wrapT: gl.REPEAT,
		minFilter: gl.LINEAR_MIPMAP_LINEAR,
		anisotropy: 4,
		generateMipmaps: false,
		flipY: false,
	});
	texture.update();
	const rows = Math.ceil(stripBytes / (4 * width));
	for (let top = 0; top < height && !outdated.aborted; top += rows) {
		const strip = new Uint8Array(await output.slice(4 * width * top, 4 * width * (top + rows)).arrayBuffer());
		texture.bind();
		gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, Math.min(rows, height - top), gl.RGBA, gl.UNSIGNED_BYTE, strip);
	}
	if (outdated.aborted) return void gl.deleteTexture(texture.texture);
	gl.generateMipmap(gl.TEXTURE_2D);
	return texture;
}
