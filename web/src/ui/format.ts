const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const formatCount = (count: number): string => whole.format(count);

/** In steps of 1024 with Windows' labels, so that sizes agree with its file manager. */
export function formatSize(bytes: number): string {
	const units = ["B", "KB", "MB", "GB", "TB"];
	const step = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
	return `${rounded.format(bytes / 1024 ** step)} ${units[step]}`;
}

export function formatDuration(seconds: number): string {
	if (seconds < 1) return "under a second";
	const units = { year: 31_557_600, day: 86_400, hour: 3600, minute: 60, second: 1 };
	const [unit, length] = Object.entries(units).find(([, each]) => seconds >= each) ?? ["second", 1];
	const amount = new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long", maximumSignificantDigits: 2 });
	return `about ${amount.format(seconds / length)}`;
}

/** Joins names as a sentence does, and only counts those after the first few. */
export function formatList(names: string[]): string {
	const mostNamed = 5;
	const rest = names.length - mostNamed;
	const named = rest > 1 ? [...names.slice(0, mostNamed), `${formatCount(rest)} more`] : names;
	return new Intl.ListFormat("en-GB").format(named);
}
