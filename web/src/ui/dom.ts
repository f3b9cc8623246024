// The pages' markup comes from templ. Scripts clone its templates and set text, never HTML.

type ElementType<T> = abstract new () => T;

function expect<T>(found: unknown, type: ElementType<T>, name: string): T {
	if (!(found instanceof type)) throw new Error(`the page has no ${name}`);
	return found;
}

export function byId(id: string): HTMLElement;
export function byId<T>(id: string, type: ElementType<T>): T;
export function byId(id: string, type: ElementType<unknown> = HTMLElement): unknown {
	return expect(document.getElementById(id), type, `#${id}`);
}

/** The outermost element of each copy of a template. */
const copies = new WeakSet<Element>();

/** Whether an element belongs to a copy of a template that has been put inside the root. */
function isNested(element: Element, root: Element): boolean {
	for (let at: Element | null = element; at && at !== root; at = at.parentElement) if (copies.has(at)) return true;
	return false;
}

/**
 * The first element marked data-slot="name", which may be the root itself. The root's own comes before that of another
 * template inside it, since two templates may well use one name.
 */
export function slot(root: Element, name: string): HTMLElement;
export function slot<T>(root: Element, name: string, type: ElementType<T>): T;
export function slot(root: Element, name: string, type: ElementType<unknown> = HTMLElement): unknown {
	const selector = `[data-slot="${name}"]`;
	let found = root.matches(selector) ? root : root.querySelector(selector);
	if (found && isNested(found, root))
		found = [...root.querySelectorAll(selector)].find((each) => !isNested(each, root)) ?? found;
	return expect(found, type, `slot ${name}`);
}

/** Sets the text of slots. The style sheet hides those left empty. */
export function fill(root: HTMLElement, texts: Record<string, string>): HTMLElement {
	for (const [name, text] of Object.entries(texts)) slot(root, name).textContent = text;
	return root;
}

/** A filled copy of a template. */
export function make(template: string, texts: Record<string, string> = {}): HTMLElement {
	const cloned = byId(template, HTMLTemplateElement).content.firstElementChild?.cloneNode(true);
	const copy = expect(cloned, HTMLElement, `content in #${template}`);
	copies.add(copy);
	return fill(copy, texts);
}

/** Shows a state in words, and lets the style sheet colour it. */
export function showState(badge: HTMLElement, state: string): void {
	badge.textContent = state.replace("-", " ");
	badge.dataset.state = state;
}

/** Replaces a list's items, and leaves the focus on the button of the same value. */
export function replaceButtons(list: HTMLElement, items: HTMLElement[]): void {
	const focused = list.querySelector<HTMLButtonElement>("button:focus")?.value;
	list.replaceChildren(...items);
	for (const button of list.querySelectorAll("button")) if (button.value === focused) button.focus();
}

const drawnFrom = new WeakMap<Element, string>();

/** Fills a list, and draws again only the items that have changed. The rest keep their focus, and what is typed in them. */
export function updateList<Item>(list: HTMLElement, items: Item[], draw: (item: Item) => HTMLElement): void {
	const old = new Map([...list.children].map((element) => [drawnFrom.get(element), element]));
	const elements = items.map((item) => {
		const json = JSON.stringify(item);
		const element = old.get(json) ?? draw(item);
		old.delete(json);
		drawnFrom.set(element, json);
		return element;
	});
	const kept = new Set(elements);
	for (const element of [...list.children]) if (!kept.has(element)) element.remove();
	let next = list.firstElementChild;
	for (const element of elements) {
		if (element === next) next = element.nextElementSibling;
		else list.insertBefore(element, next);
	}
}

/** For an item of such a list that the user has changed, so that it no longer shows what it was drawn from. */
export const drawAgain = (item: Element): boolean => drawnFrom.delete(item);
