// Runs a js/wasm test binary, as `go test -exec "node wasmtest.cjs GOROOT"`.
// Go's own go_js_wasm_exec needs bash, and fails when the arguments and the environment pass 8 KiB together.
const path = require("node:path");

const wanted = /^(PACKICE_.*|GODEBUG|GOCOVERDIR|GOTRACEBACK|PWD|TMPDIR|TEMP|TMP)$/i;
for (const name of Object.keys(process.env)) {
	if (!wanted.test(name)) delete process.env[name];
}
// Under js/wasm the collector shares the tests' one thread. Running it less often saves about a tenth of their time.
process.env.GOGC = "400";
// The property tests have just tried their 100 cases natively. Here they look only for what differs under js/wasm.
process.env.RAPID_CHECKS = "15";

// The SIMD kernel's test needs what the site's worker gives: imports that pass calls on to a module in Go's memory.
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (bytes, imports) => {
	let kernel;
	const simd = new Proxy({}, { get: (_, name) => (...parameters) => kernel[name](...parameters) });
	const result = await instantiate(bytes, { ...imports, simd });
	globalThis.attachKernel = (module) => {
		const go = { memory: result.instance.exports.mem };
		kernel = new WebAssembly.Instance(new WebAssembly.Module(module), { go }).exports;
	};
	return result;
};

const [goroot] = process.argv.splice(2, 1);
require(path.join(goroot, "lib", "wasm", "wasm_exec_node.js"));
