/** CodeMirror, and the step from Python's places (lines, and characters) to its own (UTF-16 units). */

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { stex } from "@codemirror/legacy-modes/mode/stex";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fix, Span } from "./steps";

const INK = HighlightStyle.define([
  { tag: [tags.tagName, tags.keyword], color: "#1f4a7a" },
  { tag: tags.comment, color: "#6b6256" },
]);

export class Editor {
  readonly view: EditorView;
  /** The same string as the view's document, which is costly to make. */
  text: string;

  constructor(parent: Element, text: string, onChange: (text: string) => void) {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) onChange((this.text = update.state.doc.toString()));
    });
    const keys = keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]);
    const looks = [
      lineNumbers(),
      EditorView.lineWrapping,
      bracketMatching(),
      StreamLanguage.define(stex),
      syntaxHighlighting(INK),
    ];
    this.view = new EditorView({ parent, doc: text, extensions: [history(), keys, looks, listener] });
    this.text = text;
  }

  /** It can be undone. */
  show(text: string): void {
    if (text === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  private range(span: Span): { from: number; to: number } {
    const { doc } = this.view.state;
    const offset = (number: number, column: number) => {
      if (number > doc.lines) return doc.length;
      const line = doc.line(Math.max(1, number));
      return line.from + [...line.text].slice(0, column - 1).join("").length;
    };
    return { from: offset(span.line, span.column), to: offset(span.end_line, span.end_column) };
  }

  select(span: Span): void {
    const { from, to } = this.range(span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  apply(fix: Fix): void {
    const changes = { ...this.range(fix), insert: fix.text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  underline(findings: (Span & Pick<Diagnostic, "message" | "severity">)[]): void {
    const diagnostics = findings.map(({ message, severity, ...span }) => ({ ...this.range(span), message, severity }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
