declare module "go:wasm_exec";

/** Defined by Go's wasm_exec.js. */
declare class Go {
	importObject: WebAssembly.Imports;
	run(instance: WebAssembly.Instance): Promise<void>;
}
