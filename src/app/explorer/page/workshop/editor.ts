/** The code editor. */
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import {
  bracketMatching,
  defaultHighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { Mistake } from '../../workshop/refusal.ts';

export interface EditorHandlers {
  edit(code: string): void;
  run(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(host: HTMLElement, handlers: EditorHandlers) {
    this.extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine()],
      [
        javascript({ typescript: true }),
        syntaxHighlighting(defaultHighlightStyle),
        bracketMatching(),
        indentOnInput(),
      ],
      history(),
      keymap.of([
        { key: 'Mod-Enter', run: () => (handlers.run(), true) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && handlers.edit(state.doc.toString()),
      ),
      EditorView.contentAttributes.of({ 'aria-label': 'Your code. Escape and then Tab leaves it.' }),
      EditorView.theme({ '&': { height: '100%' }, '.cm-scroller': { fontFamily: 'var(--mono)' } }),
    ];
    // In a shadow root the editor adopts its styles, which the security policy allows, where it would refuse a new element.
    const root = host.attachShadow({ mode: 'open' });
    this.view = new EditorView({ root, parent: root });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Another text, with a history of its own. */
  open(code: string): void {
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions }));
  }

  /** An edit, which can be undone. */
  replace(code: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: code } });
  }

  mark(mistakes: readonly Mistake[]): void {
    const { state } = this.view;
    const diagnostics = mistakes.flatMap(({ line, message }) => {
      if (line === null || !Number.isInteger(line) || line < 1) return [];
      const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
      return { from: from + text.length - text.trimStart().length, to, message, severity: 'error' as const };
    });
    const first = diagnostics.at(0);
    this.view.dispatch(setDiagnostics(state, diagnostics), {
      effects: first && EditorView.scrollIntoView(first.from),
    });
  }
}
