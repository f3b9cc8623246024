// CodeMirror, fetched when a page needs it. In a shadow root it needs no inline styles.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Line } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Colours by the look of a word alone. What a line means is for the core to say. */
const colouring = StreamLanguage.define({
	token(stream) {
		const first = stream.string.slice(0, stream.pos).trim() === "";
		if (stream.eatSpace()) return null;
		if (first && stream.match(/^(\/\/|;;|##|# ).*/)) return "comment";
		if (stream.match(/^\[.*\]\S*/) || stream.match(/^[\dA-F]{16}\b/i)) return "string";
		if (first && stream.match(/^.*(\.rpkg|\.pak|\/)\s*$/i)) return "heading";
		if (first && stream.match(/^[@#!]?[a-z]+(?=\s)/i)) return "keyword";
		if (stream.match(/^\w+=/)) return "propertyName";
		if (stream.match(/^\d+(?=\s|$)/)) return "number";
		if (!stream.match(/^\w+/)) stream.next();
		return null;
	},
});

const colours = HighlightStyle.define([
	{ tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
	{ tag: tags.string, color: "var(--good)" },
	{ tag: tags.heading, fontWeight: "700" },
	{ tag: tags.keyword, color: "var(--accent)" },
	{ tag: tags.propertyName, color: "var(--muted)" },
	{ tag: tags.number, color: "var(--warn)" },
]);

const panel = { background: "var(--raised)", color: "var(--text)", border: "1px solid var(--edge)" };

const theme = EditorView.theme({
	"&": { height: "100%", maxHeight: "inherit", minHeight: "inherit", fontSize: "13px" },
	"&.cm-focused": { outline: "none" },
	".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", flex: "1" },
	".cm-content": { caretColor: "var(--text) !important" },
	// CodeMirror's own marks are data: images, which the content security policy forbids.
	".cm-lintRange": { backgroundImage: "none !important", textDecoration: "underline wavy var(--mark)" },
	".cm-lint-marker": { content: "normal !important", borderRadius: "50%", background: "var(--mark)", scale: "0.7" },
	".cm-lintRange-error, .cm-lint-marker-error": { "--mark": "var(--bad)" },
	".cm-lintRange-warning, .cm-lint-marker-warning": { "--mark": "var(--warn)" },
	".cm-activeLine": { background: "none !important" },
	"&.cm-focused .cm-activeLine": { background: "var(--panel) !important" },
	".cm-gutters": { background: "none !important", color: "var(--muted) !important", border: "none !important" },
	".cm-tooltip, .cm-panels, .cm-textfield, .cm-button": Object.fromEntries(
		Object.entries(panel).map(([property, value]) => [property, `${value} !important`]),
	),
	".cm-tooltip": { maxWidth: "min(480px, 90vw)", fontFamily: "system-ui, sans-serif" },
});

export interface Mark {
	line: number;
	message: string;
	severity?: "error" | "warning";
}

export class Editor {
	#view: EditorView;
	#setting = false;
	#extensions: Extension;

	constructor(host: HTMLElement, label: string, onEdit: () => void) {
		const root = host.attachShadow({ mode: "open" });
		this.#extensions = [
			lineNumbers(),
			lintGutter(),
			highlightActiveLine(),
			history(),
			search({ top: true }),
			highlightSpecialChars(),
			keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
			colouring,
			syntaxHighlighting(colours),
			theme,
			EditorView.lineWrapping,
			EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
			EditorView.updateListener.of((update) => update.docChanged && !this.#setting && onEdit()),
		];
		this.#view = new EditorView({ root, parent: root, extensions: this.#extensions });
	}

	get value(): string {
		return this.#view.state.doc.toString();
	}

	/** Replaces the text as one step that can be undone. */
	set value(text: string) {
		if (text === this.value) return;
		this.#setting = true;
		this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
		this.#setting = false;
	}

	/** Starts on another file, so that Undo cannot bring back the last one. */
	load(text: string): void {
		this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
	}

	goTo(line: number): void {
		const anchor = this.#line(line).from;
		this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
		this.#view.focus();
	}

	#line(number: number): Line {
		const { doc } = this.#view.state;
		return doc.line(Math.max(1, Math.min(number, doc.lines)));
	}

	mark(marks: Mark[]): void {
		const { state } = this.#view;
		const diagnostics = marks.map(({ line, message, severity = "error" }) => {
			const { from, to } = this.#line(line);
			return { from, to, message, severity };
		});
		this.#view.dispatch(setDiagnostics(state, diagnostics));
	}
}
