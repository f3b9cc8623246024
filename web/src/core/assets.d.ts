/** Set by the build: each asset's name, such as "worker.js", to its hashed file name. */
declare const ASSETS: Record<string, string>;
