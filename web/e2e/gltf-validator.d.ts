// The package ships no types.
declare module "gltf-validator" {
	export function validateBytes(bytes: Uint8Array): Promise<{
		issues: { numErrors: number; numWarnings: number };
		info: { totalTriangleCount: number; resources: { image?: object }[] };
	}>;
}
