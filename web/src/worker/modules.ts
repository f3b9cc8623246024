// Fetches the site's WebAssembly. The explorer's module comes in two parts, which build/internal/wasmparts describes.
import type { ModuleName } from "../core/protocol.ts";

const addressOf = (asset: string) => new URL(ASSETS[asset] ?? "", import.meta.url);

export async function fetchAsset(name: string, signal?: AbortSignal): Promise<Response> {
	const response = await fetch(addressOf(name), { signal });
	if (!response.ok) throw new Error(`the server answered ${response.status}`);
	return response;
}

async function compile(asset: string, signal?: AbortSignal): Promise<WebAssembly.Module> {
	const response = await fetchAsset(asset, signal);
	// Not every file server knows wasm's type, and streaming compilation insists on it.
	const typed = response.headers.get("Content-Type") === "application/wasm";
	const source = typed ? response : new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
	return WebAssembly.compileStreaming(source);
}

/** Go is in the middle of a call and cannot return to the event loop, so this request is synchronous. */
function compileNow(asset: string): WebAssembly.Module {
	const request = new XMLHttpRequest();
	// A download that is under way cannot end while this worker is blocked, and Chromium would make a second request for
	// the same address wait 20 seconds for it. The query makes the address another.
	request.open("GET", `${addressOf(asset)}?now`, false);
	request.responseType = "arraybuffer";
	try {
		request.send();
		return new WebAssembly.Module(request.response);
	} catch (cause) {
		throw new Error("the rest of its code could not be downloaded", { cause });
	}
}

/**
 * Loads a module. With early, it resolves as soon as the first part can run, and only then downloads the rest.
 * whole resolves once that download has ended. If it failed, the first call that needs the rest tries again.
 */
export async function load(name: ModuleName, early: boolean, given: WebAssembly.Imports) {
	const restName = `${name}-rest.wasm`;
	const ahead = new AbortController();
	const fetchRest = async () => (restName in ASSETS ? compile(restName, ahead.signal) : undefined);
	function loadRest(): void {
		ahead.abort();
		attach(compileNow(restName));
	}
	const imports = { ...given, packice: { ...given.packice, loadRest } };
	const [first, rest] = await Promise.all([compile(`${name}.wasm`), early ? undefined : fetchRest()]);
	const instance = await WebAssembly.instantiate(first, imports);

	function attach(part: WebAssembly.Module | undefined): void {
		const hasRest = instance.exports.hasRest as WebAssembly.Global;
		if (!part || hasRest.value) return;
		new WebAssembly.Instance(part, { ...imports, first: instance.exports });
		hasRest.value = 1;
	}

	attach(rest);
	return { instance, whole: early ? fetchRest().then(attach, () => {}) : Promise.resolve() };
}
