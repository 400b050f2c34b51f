import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Origin, PromptLine, PromptSection } from "@/lib/domain/prompt";
import type { Mode } from "@/lib/domain/spectrum";

const ORIGINS: Record<Origin["kind"], string> = {
  service: "Service",
  behavior: "Behavior",
  user_model: "Persona",
  caller: "Your app",
  engine: "Studio",
};

const PRIORITY_NOTES: Record<PromptSection["priority"], string> = {
  high: "Never cut to fit the token budget",
  medium: "Cut if the prompt is still over its token budget without the history",
};

function Line({ line, bullet }: { line: PromptLine; bullet: boolean }): ReactElement {
  return (
    <div className="flex gap-1.5">
      {bullet && <span className="flex h-5 w-3 shrink-0 items-center justify-center text-faint">•</span>}
      <p className="wrap-anywhere min-w-0 whitespace-pre-wrap">
        {line.fate === "displaced" || line.fate === "cut" ? (
          <del className={cn("text-faint", line.fate === "displaced" && "decoration-override/70")}>
            {line.text}
          </del>
        ) : (
          line.text
        )}
        {line.locked && <Badge className="ml-1.5 h-4">Locked</Badge>}
      </p>
    </div>
  );
}

function fateOf({ fate, lines }: PromptSection, added: Tone): { label: string; tone: Tone } {
  if (fate === "added") return { label: "Added", tone: added };
  if (fate === "cut") return { label: "Cut to fit", tone: "warning" };
  if (fate === "displaced") return { label: "Displaced", tone: "override" };
  const partly = lines.some((line) => line.fate === "displaced");
  return partly ? { label: "Partly displaced", tone: "override" } : { label: "Kept", tone: "neutral" };
}

/** A prompt by section. Lines that are not sent are struck out, and "Kept" is said only under an override. */
export function PromptSections({
  sections,
  mode,
  showsSource,
}: {
  sections: readonly PromptSection[];
  mode: Mode | null;
  showsSource?: boolean;
}): ReactElement {
  const added = mode === "OVERWRITE" ? "override" : "merge";
  return (
    <ol className="flex flex-col gap-3">
      {sections.map((section) => {
        const { label, tone } = fateOf(section, added);
        return (
          <li
            key={section.title}
            aria-label={section.title}
            data-fate={section.fate}
            className={cn(
              "border-l-2 pl-3",
              section.fate === "added" && (added === "override" ? "border-override" : "border-merge"),
              (section.fate === "displaced" || section.fate === "cut") && "border-dashed",
            )}
          >
            <div className="mb-0.5 flex items-center gap-2">
              <h3 title={section.title} className="mr-auto truncate font-semibold text-xs">
                {section.title}
              </h3>
              {showsSource && (
                <span className="shrink-0 text-faint text-xs">
                  {ORIGINS[section.origin.kind]}
                  {section.fate !== "displaced" && (
                    <span title={PRIORITY_NOTES[section.priority]}> · {section.priority} priority</span>
                  )}
                </span>
              )}
              {(tone !== "neutral" || mode === "OVERWRITE") && (
                <Badge tone={tone} className="shrink-0">
                  {label}
                </Badge>
              )}
            </div>
            {section.lines.map((line, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines can repeat, and hold no state
              <Line key={position} line={line} bullet={section.layout === "list"} />
            ))}
          </li>
        );
      })}
    </ol>
  );
}
