import dynamic from "next/dynamic";
import { type ReactElement, useRef, useState } from "react";
import type { TemplateField } from "@/lib/quality/checks/template-fields";
import { PROSE } from "./instruction-look";

const InstructionEditor = dynamic(async () => (await import("./instruction-editor")).InstructionEditor, {
  ssr: false,
  loading: () => null,
});

interface InstructionFieldProps {
  value: string;
  fields: readonly TemplateField[];
  onChange: (value: string) => void;
  /** The page has something more pressing to show. */
  isBusy: boolean;
}

/**
 * A plain box that Monaco takes over. Loading Monaco holds the page still for up to a second, so it waits until
 * the page is no longer busy, or the author comes to the box. It never interrupts an input method.
 */
export function InstructionField({ isBusy, ...field }: InstructionFieldProps): ReactElement {
  const plain = useRef<HTMLTextAreaElement>(null);
  const [monaco, setMonaco] = useState<"waiting" | "loading" | "ready">("waiting");
  const [firstValue] = useState(field.value);
  const [isComposing, setComposing] = useState(false);
  const load = (): void => setMonaco((now) => (now === "waiting" ? "loading" : now));
  if (monaco === "waiting" && !isBusy) load();
  const { ariaLabel, placeholder, fontSize, lineHeight } = PROSE;
  return (
    <>
      {monaco !== "ready" && (
        <textarea
          ref={plain}
          aria-label={ariaLabel}
          placeholder={placeholder}
          spellCheck={false}
          className="absolute inset-0 size-full resize-none px-3 py-2.5 outline-none placeholder:text-faint"
          style={{ fontSize, lineHeight: `${lineHeight}px` }}
          value={field.value}
          onChange={({ target }) => field.onChange(target.value)}
          onCompositionStart={() => setComposing(true)}
          onCompositionEnd={() => setComposing(false)}
          onFocus={load}
          onPointerEnter={load}
        />
      )}
      {monaco !== "waiting" && !isComposing && (
        <InstructionEditor
          {...field}
          firstValue={firstValue}
          plain={plain}
          onReady={() => setMonaco("ready")}
        />
      )}
    </>
  );
}
