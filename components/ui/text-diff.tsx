import { type Change, diffLines, diffWordsWithSpace } from "diff";
import { type ReactElement, useMemo } from "react";
import { cn } from "./cn";

interface TextDiffProps {
  before: string;
  after: string;
  by: "words" | "lines";
  /** Shortens each long run of unchanged lines to its two ends. */
  fold?: boolean;
}

/** Past this many edits, diffing would stall the page, so the texts are shown as one replacing the other. */
const LIMIT = { maxEditLength: 1500 };

function changesBetween({ before, after, by }: TextDiffProps): Change[] {
  const ended = (text: string): string => text && `${text}\n`;
  const changes =
    by === "words" ? diffWordsWithSpace(before, after, LIMIT) : diffLines(ended(before), ended(after), LIMIT);
  const replacement = [
    { value: before, added: false, removed: true, count: 1 },
    { value: after, added: true, removed: false, count: 1 },
  ];
  return changes ?? replacement.filter(({ value }) => value !== "");
}

const ADDED = "bg-accent-soft text-ink";
const REMOVED = "bg-danger-soft text-muted line-through decoration-danger/70";

interface PartProps {
  change: Change;
  fold?: boolean;
}

function folded(lines: string[]): string[] {
  const between = lines.length - 2;
  return between > 2 ? lines.toSpliced(1, between, `… ${between} more, unchanged …`) : lines;
}

function Words({ change: { value, added, removed }, fold }: PartProps): ReactElement {
  if (added)
    return <ins className={cn(ADDED, "underline decoration-accent underline-offset-2")}>{value}</ins>;
  if (removed) return <del className={cn(REMOVED, "has-[+ins]:mr-1")}>{value}</del>;
  return <span>{fold ? folded(value.split("\n")).join("\n") : value}</span>;
}

function Lines({ change: { value, added, removed }, fold }: PartProps): ReactElement {
  const all = value.replace(/\n$/, "").split("\n");
  const lines = fold && !added && !removed ? folded(all) : all;
  const Tag = added ? "ins" : removed ? "del" : "div";
  return (
    <Tag className={cn("block", added && [ADDED, "no-underline"], removed && REMOVED)}>
      {lines.map((line, position) => (
        <span
          // biome-ignore lint/suspicious/noArrayIndexKey: lines can repeat, and hold no state
          key={position}
          data-sign={added ? "+" : removed ? "−" : ""}
          className="relative block min-h-lh pr-1 pl-5 before:absolute before:left-1.5 before:content-[attr(data-sign)]"
        >
          {line}
        </span>
      ))}
    </Tag>
  );
}

/** Removed text is struck out; added text is underlined, or marked with a plus when diffing by lines. */
export function TextDiff({ before, after, by, fold }: TextDiffProps): ReactElement {
  const changes = useMemo(() => changesBetween({ before, after, by }), [before, after, by]);
  const Part = by === "words" ? Words : Lines;
  return (
    <div className="wrap-anywhere whitespace-pre-wrap">
      {changes.map((change, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts can repeat, and hold no state
        <Part key={position} change={change} fold={fold} />
      ))}
    </div>
  );
}
