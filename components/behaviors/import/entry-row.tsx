import { ShieldAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { ContentDiff } from "@/components/drafts/content-diff";
import { fieldChanges } from "@/components/drafts/field-changes";
import { fieldLabel } from "@/components/drafts/field-wording";
import { FieldList } from "@/components/drafts/submitting/field-list";
import { Badge, StopBadge } from "@/components/ui/badge";
import { Fold } from "@/components/ui/fold";
import { type Option, Select } from "@/components/ui/select";
import type { Entry } from "@/lib/authoring/imports/entry";
import type { Choice } from "@/lib/authoring/imports/settings";
import { counted } from "@/lib/domain/display";
import { someNames } from "@/lib/formats/wording";
import { gapsIn } from "@/lib/quality/checks/incomplete";
import { NOUNS, placeOf } from "./wording";

function gistOf({ before, after, status }: Entry): string {
  if (!after) return "";
  if (before) return someNames(fieldChanges(before, after).map(({ path }) => fieldLabel(path)));
  if ("conversation_triggers" in after) return counted(after.conversation_triggers.length, "trigger");
  if ("tests" in after)
    return counted(after.tests.length, status === "changed" ? "new or relabelled test" : "test");
  return "turns" in after ? counted(after.turns.length, "turn") : "";
}

function Lines({ lines }: { lines: readonly (string | undefined)[] }): ReactElement {
  return (
    <p className="wrap-anywhere whitespace-pre-wrap rounded-lg border px-3 py-1.5">
      {lines.filter(Boolean).join("\n")}
    </p>
  );
}

function Content({ entry: { kind, before, after } }: { entry: Entry }): ReactNode {
  if (!after) return <p className="text-muted">The studio has exactly this already.</p>;
  if (kind === "test_sets") return "tests" in after && <Lines lines={after.tests.map(({ text }) => text)} />;
  if (kind === "waivers") return <ContentDiff before={before ?? {}} after={after} />;
  if (kind !== "conversations") return <FieldList kind={kind} before={before} after={after} />;
  if (!("turns" in after)) return null;
  const lines = [
    after.opening && `Agent: ${after.opening}`,
    ...after.turns.flatMap(({ text, reply }) => [`User: ${text}`, reply && `Agent: ${reply}`]),
  ];
  return <Lines lines={lines} />;
}

interface EntryRowProps {
  entry: Entry;
  choice: Choice | undefined;
  onChoose: (choice: Choice) => void;
}

export function EntryRow({ entry, choice, onChoose }: EntryRowProps): ReactElement {
  const { kind, name, source, status, after, copy_name, weakens } = entry;
  const behavior = after && "conversation_triggers" in after ? after : undefined;
  const gaps = behavior ? gapsIn(behavior) : [];
  const options: Option<Choice | "">[] = [
    ...(choice ? [] : [{ value: "" as const, label: "Choose…" }]),
    { value: "keep", label: "Keep the studio’s" },
    { value: "replace", label: "Update from the file" },
    ...(copy_name ? [{ value: "copy" as const, label: "Keep both" }] : []),
  ];
  const summary = (
    <>
      <span className="w-22 shrink-0 text-faint text-xs first-letter:uppercase">{NOUNS[kind]}</span>
      <span className="max-w-80 truncate font-medium">{name}</span>
      <span className="min-w-0 flex-1 truncate pl-1 text-muted text-xs">
        {choice === "copy" && status === "changed" ? `Comes in as “${copy_name}”` : gistOf(entry)}
      </span>
      {gaps.length > 0 && (
        <Badge tone="warning" className="shrink-0" title={gaps.join(" ")}>
          Incomplete
        </Badge>
      )}
      {behavior && status === "new" && <StopBadge stop={behavior.stop} />}
      <span className="w-44 shrink-0 truncate text-right text-faint text-xs" title={placeOf(source)}>
        {placeOf(source)}
      </span>
    </>
  );
  return (
    <li aria-label={name} className="flex items-start gap-3 py-0.5">
      <div className="min-w-0 flex-1 pt-0.5">
        <Fold summary={summary}>
          <Content entry={entry} />
        </Fold>
        {weakens.length > 0 && choice !== "keep" && choice !== "copy" && (
          <p className="flex gap-1.5 pb-1 pl-5 text-warning text-xs">
            <ShieldAlert aria-hidden className="mt-px size-3.5 shrink-0" />
            Updating it weakens protection. {weakens.join(" ")}
          </p>
        )}
      </div>
      {status === "changed" && (
        <Select
          aria-label={`What to do with ${name}`}
          className={choice ? "w-44 shrink-0" : "w-44 shrink-0 text-warning"}
          options={options}
          value={choice ?? ""}
          onChange={(chosen) => chosen && onChoose(chosen)}
        />
      )}
    </li>
  );
}
