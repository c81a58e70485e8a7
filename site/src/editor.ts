// The editors: a plain one for samples and tables, and what makes it one for Starlark.

import { autocompletion, type CompletionContext, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  defaultHighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { element } from "./dom";
import { builtins } from "./reference";
import { translate } from "./words";

/** An editor with the value and the events of a textarea, which would freeze on a large text. */
export class Editor {
  #view: EditorView;

  /** The parent names its label in data-labelled-by. */
  constructor(parent: HTMLElement, language: Extension = []) {
    const announce = EditorView.updateListener.of((update) => {
      if (update.docChanged) parent.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap];
    const label = EditorView.contentAttributes.of({ "aria-labelledby": parent.dataset.labelledBy ?? "" });
    this.#view = new EditorView({
      parent,
      extensions: [language, lineNumbers(), history(), keymap.of(keys), label, announce],
    });
  }

  get value() {
    return this.#view.state.doc.toString();
  }

  set value(text: string) {
    this.clearMistake();
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text }, scrollIntoView: true });
  }

  /** Underlines a line, counted from 1, and brings it into view. */
  markMistake(lineNumber: number, message: string) {
    const { state } = this.#view;
    const line = state.doc.line(Math.max(1, Math.min(lineNumber, state.doc.lines)));
    const from = line.to - line.text.trimStart().length;
    this.#view.dispatch(setDiagnostics(state, [{ from, to: line.to, severity: "error", message }]), {
      selection: { anchor: from },
      scrollIntoView: true,
    });
  }

  clearMistake() {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }
}

function completeBuiltin(context: CompletionContext) {
  const word = context.matchBefore(/\w+/);
  if (!word && !context.explicit) return null;
  const options = builtins.map(({ name, call, meaning }) => ({
    label: name,
    detail: call.slice(name.length),
    info: translate(meaning),
  }));
  return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
}

const explainBuiltin = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  const builtin = word && builtins.find(({ name }) => name === state.sliceDoc(word.from, word.to));
  if (!builtin) return null;
  const dom = element("div", { className: "builtin" }, element("code", {}, builtin.call), translate(builtin.meaning));
  return { pos: word.from, end: word.to, create: () => ({ dom }) };
});

/** Starlark's grammar is part of Python's. */
export const starlark: Extension = [
  pythonLanguage,
  pythonLanguage.data.of({ autocomplete: completeBuiltin }),
  pythonLanguage.data.of({ autocomplete: localCompletionSource }),
  syntaxHighlighting(defaultHighlightStyle),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  explainBuiltin,
  lintGutter(),
  EditorView.lineWrapping,
  keymap.of([...closeBracketsKeymap, indentWithTab]),
];
