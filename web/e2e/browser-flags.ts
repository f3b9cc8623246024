// How the tests start Chromium. Each test has a new window and a new worker, so what those cost is paid every time.

/** Chromium heeds only the last --disable-features, so the list that Playwright gives it is repeated here. */
const offInPlaywright = [
	"AvoidUnnecessaryBeforeUnloadCheckSync",
	"DestroyProfileOnBrowserClose",
	"HttpsUpgrades",
	"HttpsFirstBalancedModeAutoEnable",
	"LensOverlay",
	"MediaRouter",
	"PaintHolding",
	"SuppressFullscreenFromUnfocusedView",
	"ThirdPartyStoragePartitioning",
	"AvoidCorsURLLoaderRestartOnRedirect",
	"TcpPortRandomizationWin",
	"OptimizationHints",
	"NetworkTimeServiceQuerying",
	"AimEnabled",
	"PreconnectToSearch",
	"msForceBrowserSignIn",
	"msEdgeUpdateLaunchServicesPreferredVersion",
];

/** Parts of the browser's own toolbar are web pages, which each window loads in a process of its own, even unseen. */
const toolbarPages = [
	"WebUIOmniboxPopup",
	"WebUIOmniboxAimPopup",
	"WebUIOmniboxFullPopup",
	"InitialWebUI",
	"WebUIReloadButton",
	"PreloadTopChromeWebUI",
];

/** A process is started ahead for the next site that a window visits, and most tests visit only one. */
const spareProcess = "SpareRendererForSitePerProcess";

const engineFlags = [
	// V8 optimises a function once it has run for a while, which pays off in a long visit but not in a test of a few
	// seconds. With about 75 times the usual budget, it optimises only the loops that hash and encode.
	"--wasm-tiering-budget=1000000000",
];

export const browserFlags = [
	"--disable-quic",
	`--disable-features=${[...offInPlaywright, ...toolbarPages, spareProcess].join(",")}`,
	`--js-flags=${engineFlags.join(" ")}`,
];
