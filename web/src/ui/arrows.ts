/**
 * Makes a list of buttons one stop for Tab, and moves within it by the arrow keys, since a game has hundreds.
 * Call it again after the list changes.
 */
export function walkByArrows(list: HTMLElement): void {
	const buttons = [...list.querySelectorAll<HTMLButtonElement>("button:enabled")];
	const stopAt = (stop: unknown) => {
		for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
	};
	stopAt(buttons.find((button) => button === document.activeElement) ?? buttons[0]);
	for (const [at, button] of buttons.entries()) {
		button.onfocus = () => stopAt(button);
		button.onkeydown = (event) => {
			const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
			if (next === undefined) return;
			event.preventDefault();
			buttons[next]?.focus();
		};
	}
}
