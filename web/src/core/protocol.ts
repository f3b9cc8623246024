import type { Progress } from "./api.gen.ts";

/** The folders of wasm/cmd. */
export type ModuleName = "archives" | "encoders" | "explorer" | "hasher" | "lists" | "workbooks";

export interface CallMessage {
	kind: "call";
	id: number;
	method: string;
	input: string;
	/** Where the call's output goes. Without it, output comes back as a Blob. */
	saveTo?: FileSystemFileHandle;
	/** A background call is cancelled when any other call comes, and is made again afterwards. */
	background?: boolean;
}

export type ToWorker =
	| { kind: "start"; module: ModuleName; early: boolean }
	| { kind: "lend"; files: [handle: number, file: Blob][] }
	| { kind: "take-back"; handle: number }
	| { kind: "cancel"; id: number }
	| CallMessage;

export type FromWorker =
	| { kind: "reply"; id: number; reply: string; output?: Blob; memory: number }
	| { kind: "progress"; id: number; progress: Progress }
	| { kind: "died"; started: boolean; cause: string };
