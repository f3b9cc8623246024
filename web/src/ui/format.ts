const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const formatCount = (count: number): string => whole.format(count);

/** In steps of 1024 with Windows' labels, so that sizes agree with its file manager. */
export function formatSize(bytes: number): string {
	const units = ["B", "KB", "MB", "GB", "TB"];
	const step = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
	return `${rounded.format(bytes / 1024 ** step)} ${units[step]}`;
}
