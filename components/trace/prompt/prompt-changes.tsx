import type { ReactElement, ReactNode } from "react";
import { Chevron } from "@/components/trace/stage";
import { Badge, type Tone } from "@/components/ui/badge";
import { counted, listed } from "@/lib/domain/display";
import type { PromptSection } from "@/lib/domain/prompt";
import type { Mode } from "@/lib/domain/spectrum";
import { PromptSections } from "./prompt-sections";

interface PromptChangesProps {
  sections: readonly PromptSection[];
  mode: Mode | null;
}

interface ChangeProps extends PromptChangesProps {
  label: string;
  tone: Tone;
  title: string;
  /** Shown, cut short, while it is closed. */
  preview?: string;
}

function Change({ label, tone, title, preview, sections, mode }: ChangeProps): ReactNode {
  if (sections.length === 0) return null;
  return (
    <li aria-label={`${label} ${title}`}>
      <details className="group/change">
        <summary className="grid min-h-6 grid-cols-[auto_auto_minmax(0,1fr)] items-center gap-x-1.5 rounded">
          <Chevron />
          <Badge tone={tone}>{label}</Badge>
          <span className="truncate font-medium text-xs">{title}</span>
          <span className="wrap-anywhere col-span-2 col-start-2 line-clamp-2 group-open/change:hidden">
            {preview}
          </span>
        </summary>
        <div className="py-1 pl-5">
          <PromptSections sections={sections} mode={mode} />
        </div>
      </details>
    </li>
  );
}

function titlesOf(sections: readonly PromptSection[]): string {
  return listed(sections.map(({ title }) => title));
}

/** Only where a turn's prompt differs from the base prompt: each instruction, then a line for each kind of change. */
export function PromptChanges({ sections, mode }: PromptChangesProps): ReactElement {
  const tone = mode === "OVERWRITE" ? "override" : "merge";
  const added = sections.filter(({ fate }) => fate === "added");
  const instructions = added.filter(({ kind }) => kind === "instruction");
  const others = added.filter(({ kind }) => kind !== "instruction");
  const [displaced = [], cut = []] = (["displaced", "cut"] as const).map((fate) =>
    sections.filter(({ lines }) => lines.some((line) => line.fate === fate)),
  );
  if (added.length + displaced.length + cut.length === 0) {
    return <p className="text-muted">Nothing. The agent gets its base prompt.</p>;
  }
  const lost = displaced.flatMap(({ lines }) => lines).filter(({ fate }) => fate === "displaced").length;
  return (
    <ul className="flex flex-col gap-0.5">
      {instructions.map((section) => (
        <Change
          key={section.title}
          label="Instruction"
          title={section.title}
          // Its first line is the same for every behavior of that strength.
          preview={section.lines
            .slice(1)
            .map(({ text }) => text)
            .join(" ")}
          sections={[section]}
          {...{ tone, mode }}
        />
      ))}
      <Change label="Added" title={titlesOf(others)} sections={others} {...{ tone, mode }} />
      <Change
        label="Displaced"
        tone="override"
        title={`${counted(lost, "line")} of ${titlesOf(displaced)}`}
        sections={displaced}
        mode={mode}
      />
      <Change label="Cut to fit" tone="warning" title={titlesOf(cut)} sections={cut} mode={mode} />
    </ul>
  );
}
