import { editor, Selection } from "monaco-editor/editor.js";
import "monaco-editor/editor/contrib/suggest/browser/suggestController.js";
import "monaco-editor/features/codicon/register.js";
import "monaco-editor/features/placeholderText/register.js";
import "monaco-editor/features/wordOperations/register.js";
import { useTheme } from "next-themes";
import { type ReactElement, type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { TemplateField } from "@/lib/quality/checks/template-fields";
import { completeFields, LANGUAGE } from "./instruction-language";
import { PROSE } from "./instruction-look";
import "./instruction-editor.css";

self.MonacoEnvironment = {
  getWorker: () => new Worker(new URL("./monaco-worker.ts", import.meta.url), { type: "module" }),
};

/** Set up for prose: nothing pops up, closes or indents by itself, and Tab leaves the editor. */
const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  ...PROSE,
  language: LANGUAGE,
  tabFocusMode: true,
  editContext: false,
  automaticLayout: true,
  wordWrap: "on",
  wrappingIndent: "none",
  // The simple strategy counts characters, which suits only a fixed-width font.
  wrappingStrategy: "advanced",
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  disableMonospaceOptimizations: true,
  unicodeHighlight: { ambiguousCharacters: false },
  padding: { top: 8, bottom: 8 },
  lineNumbers: "off",
  lineDecorationsWidth: 10,
  folding: false,
  minimap: { enabled: false },
  guides: { indentation: false },
  renderLineHighlight: "none",
  overviewRulerLanes: 0,
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8, useShadows: false },
  fixedOverflowWidgets: true,
  quickSuggestions: false,
  wordBasedSuggestions: "off",
  suggest: { showIcons: false },
};

interface InstructionEditorProps {
  value: string;
  fields: readonly TemplateField[];
  onChange: (value: string) => void;
  /** What the plain box began with, so that what was typed there can be undone. */
  firstValue: string;
  /** The box that this one replaces. */
  plain: RefObject<HTMLTextAreaElement | null>;
  onReady: () => void;
}

/** Carries on where the author is in the plain box. */
function takeOver(created: editor.IStandaloneCodeEditor, plain: HTMLTextAreaElement): void {
  const model = created.getModel();
  created.setScrollTop(plain.scrollTop);
  if (!model || plain !== document.activeElement) return;
  created.setSelection(
    Selection.fromPositions(
      model.getPositionAt(plain.selectionStart),
      model.getPositionAt(plain.selectionEnd),
    ),
  );
  created.focus();
}

export function InstructionEditor({
  value,
  fields,
  onChange,
  firstValue,
  plain,
  onReady,
}: InstructionEditorProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneCodeEditor>(null);
  const following = useRef(false);
  const { resolvedTheme } = useTheme();
  const report = useEffectEvent((text: string) => following.current || onChange(text));
  const initialValue = useEffectEvent(() => firstValue);
  const replacePlain = useEffectEvent(() => {
    if (instance.current && plain.current) takeOver(instance.current, plain.current);
    onReady();
  });

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const created = editor.create(element, { ...OPTIONS, value: initialValue() });
    created.getModel()?.setEOL(editor.EndOfLineSequence.LF);
    created.onDidChangeModelContent(() => report(created.getValue()));
    document.fonts.ready.then(() => editor.remeasureFonts());
    instance.current = created;
    return () => created.dispose();
  }, []);

  // A change from outside is an edit that can be undone. Saving trims the text, which is no reason to move the cursor.
  useLayoutEffect(() => {
    const model = instance.current?.getModel();
    if (!model || [model.getValue(), model.getValue().trim()].includes(value)) return;
    following.current = true;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: value }], () => null);
    model.pushStackElement();
    following.current = false;
    const end = model.getFullModelRange().getEndPosition();
    instance.current?.setPosition(end);
    instance.current?.revealPosition(end);
  }, [value]);

  useLayoutEffect(() => replacePlain(), []);

  useLayoutEffect(() => editor.setTheme(resolvedTheme === "dark" ? "vs-dark" : "vs"), [resolvedTheme]);

  useEffect(() => {
    const completion = completeFields(fields);
    return () => completion.dispose();
  }, [fields]);

  return <div ref={host} className="instruction-editor absolute inset-0.5" />;
}
