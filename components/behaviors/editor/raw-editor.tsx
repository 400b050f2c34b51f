import { editor, type IRange, languages, MarkerSeverity, Range } from "monaco-editor/editor.js";
import { type ReactElement, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Range as TextRange } from "vscode-json-languageservice";
// It sets up Monaco's worker, suggestions and colours, and its editor keeps the theme.
import "./instruction-editor";
import { completionsAt, type RawReading, readRaw } from "./raw-json";

const LANGUAGE = "behavior-json";

function toRange({ start, end }: TextRange): IRange {
  return new Range(start.line + 1, start.character + 1, end.line + 1, end.character + 1);
}

languages.register({ id: LANGUAGE });
languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, "string.key.json"],
      [/"(?:[^"\\]|\\.)*"/, "string.value.json"],
      [/-?\d[\d.e+-]*/, "number"],
      [/true|false|null/, "keyword"],
    ],
  },
});
languages.registerCompletionItemProvider(LANGUAGE, {
  triggerCharacters: ['"', ":"],
  async provideCompletionItems(model, position): Promise<languages.CompletionList> {
    const items = await completionsAt(model.getValue(), {
      line: position.lineNumber - 1,
      character: position.column - 1,
    });
    const suggestions = items.map(({ label, filterText, insertText, textEdit }) => ({
      label,
      filterText,
      kind: languages.CompletionItemKind.Property,
      insertText: textEdit?.newText ?? insertText ?? label,
      insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
      range: textEdit && "range" in textEdit ? toRange(textEdit.range) : Range.fromPositions(position),
    }));
    return { suggestions };
  },
});

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: "Behavior as JSON",
  tabFocusMode: true,
  editContext: false,
  automaticLayout: true,
  wordWrap: "on",
  tabSize: 2,
  fontSize: 12.5,
  lineNumbersMinChars: 4,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  renderValidationDecorations: "on",
  wordBasedSuggestions: "off",
  suggest: { showIcons: false },
};

interface RawEditorProps {
  id: string;
  initial: string;
  readOnly: boolean;
  onRead: (reading: RawReading) => void;
}

export function RawEditor({ id, initial, readOnly, onRead }: RawEditorProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const report = useEffectEvent(onRead);

  useLayoutEffect(() => {
    if (!host.current) return;
    const model = editor.createModel(initial, LANGUAGE);
    const created = editor.create(host.current, { ...OPTIONS, model, readOnly });
    async function check(): Promise<void> {
      const reading = await readRaw(model.getValue(), id);
      if (model.isDisposed() || model.getValue() !== reading.text) return;
      const markers = reading.problems.flatMap(({ message, range }) =>
        range ? { ...toRange(range), message, severity: MarkerSeverity.Error } : [],
      );
      editor.setModelMarkers(model, LANGUAGE, markers);
      report(reading);
    }
    created.onDidChangeModelContent(check);
    void check();
    return () => {
      created.dispose();
      model.dispose();
    };
  }, [id, initial, readOnly]);

  return <div ref={host} className="instruction-editor h-full" />;
}
