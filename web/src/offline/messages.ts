/** What a page asks of the service worker. */
export type ToServiceWorker = "take-over" | "drop-old-builds";
