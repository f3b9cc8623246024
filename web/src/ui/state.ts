// A page keeps all that it knows in one state. Actions change the state, and the screen is drawn from it.
import { batch, effect, type Signal, signal } from "@preact/signals-core";

export type State<Fields> = Readonly<Fields> & { set(changes: Partial<Fields>): void };

/** Every field must be given, even as undefined. An effect that reads one runs again when it changes. */
export function createState<Fields extends object>(initial: Fields): State<Fields> {
	const signals = new Map<string, Signal<unknown>>();
	const set = (changes: Partial<Fields>) =>
		batch(() => {
			for (const [name, value] of Object.entries(changes)) {
				const field = signals.get(name);
				if (field) field.value = value;
			}
		});
	const state = { set };
	for (const [name, value] of Object.entries(initial)) {
		const field = signal<unknown>(value);
		signals.set(name, field);
		Object.defineProperty(state, name, { get: () => field.value });
	}
	return state as State<Fields>;
}

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Makes a field show a text of the state, and write to it: as it is typed, or on "change" once it is left. */
export function bind(field: Field, read: () => string, write: (value: string) => void, event = "input"): void {
	field.addEventListener(event, () => write(field.value));
	effect(() => {
		const value = read();
		// Setting the same text would move the caret.
		if (field.value !== value) field.value = value;
	});
}

export function bindChecked(field: HTMLInputElement, read: () => boolean, write: (checked: boolean) => void): void {
	field.addEventListener("change", () => write(field.checked));
	effect(() => {
		field.checked = read();
	});
}
