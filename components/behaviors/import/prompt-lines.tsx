import { CircleCheck } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Paged } from "@/components/ui/fold";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { optionsOf } from "@/components/ui/options";
import { Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { LineCount } from "@/lib/authoring/imports/count-lines";
import type { PreviewFile } from "@/lib/authoring/imports/run-import";
import { counted } from "@/lib/domain/display";
import { LIMITS } from "@/lib/domain/limits";
import { GUIDELINE_LISTS } from "@/lib/domain/service";
import { type PlannedLine, PROMPT_SECTIONS, type PromptSection } from "@/lib/formats/prompt/sections";
import { someNames } from "@/lib/formats/wording";
import type { Importing } from "./use-import";

const SECTIONS = optionsOf<PromptSection>({ ...PROMPT_SECTIONS, description: "Description (not sent)" });

type Placement = Pick<PlannedLine, "section" | "locked">;

function Tally({
  count: { total, missing },
  lines,
}: {
  count: LineCount;
  lines: PlannedLine[];
}): ReactElement {
  if (missing.length > 0) {
    return (
      <Notice tone="danger" title={`${missing.length} of ${counted(total, "line")} would be lost`}>
        Line {someNames(missing.map(String))}. The preview gives the cause under Invalid.
      </Notice>
    );
  }
  const shares = SECTIONS.flatMap(({ value, label }) => {
    const own = lines.filter(({ section }) => section === value);
    const count = own.flatMap(({ source }) => source.split("\n")).filter(Boolean).length;
    return count > 0 ? `${label} ${count}` : [];
  });
  return (
    <Notice
      tone="merge"
      icon={CircleCheck}
      title={`${total} of ${counted(total, "line")} placed. None is lost.`}
    >
      <span className="text-xs">{shares.join(" · ")}</span>
    </Notice>
  );
}

function LineRow({
  line,
  onChange,
}: {
  line: PlannedLine;
  onChange: (change: Partial<Placement>) => void;
}): ReactElement {
  const { number, last_number, source, text, is_heading, section, proposed, locked, when } = line;
  const remarks = [
    !source.replace(/\s+/g, " ").includes(text.replace(/\s+/g, " ")) && `Becomes: ${text}`,
    section === "behavior" && (when ? `First trigger: ${when}` : "Add its triggers after the import."),
    section !== proposed && `Proposed: ${PROMPT_SECTIONS[proposed]}`,
  ].filter(Boolean);
  return (
    <tr className={cn(section === "behavior" && "bg-accent-soft/50")}>
      <Cell className="text-faint text-xs tabular-nums">
        {last_number > number ? `${number}–${last_number}` : number}
      </Cell>
      <Cell className="wrap-anywhere whitespace-pre-wrap">
        <p className={cn(is_heading && "font-semibold")}>{source}</p>
        {remarks.length > 0 && <p className="text-muted text-xs">{remarks.join(" · ")}</p>}
      </Cell>
      <Cell className="py-1">
        <Select
          aria-label={`Section of line ${number}`}
          options={SECTIONS}
          value={section}
          onChange={(to) => onChange({ section: to })}
        />
      </Cell>
      <Cell className="relative">
        {GUIDELINE_LISTS.some((list) => list === section) && (
          <Checkbox checked={locked} onChange={(checked) => onChange({ locked: checked })}>
            Lock<span className="sr-only"> line {number}</span>
          </Checkbox>
        )}
      </Cell>
    </tr>
  );
}

export function PromptLines({ file, importing }: { file: PreviewFile; importing: Importing }): ReactNode {
  const { name, prompt, line_count } = file;
  if (!prompt || !line_count) return null;
  const { lines: moved = {}, service_name } = importing.optionsOf(name);
  const lines = prompt.lines.map((line) => ({ ...line, ...moved[line.number] }));
  const place = (number: number, change: Partial<Placement>): void =>
    importing.changeFile(name, { lines: { ...moved, [number]: { ...moved[number], ...change } } });
  return (
    <Section
      title={`Lines of ${name}`}
      explain={["Base guidelines", "Locked line", "Override"]}
      description="Move any line that is in the wrong section. Lock those that no override may displace. A line that matters only in one situation is better as a draft behavior."
    >
      <div className="grid grid-cols-[14rem_1fr] items-start gap-4">
        <Field label="Name of the service">
          {(control) => (
            <Input
              {...control}
              maxLength={LIMITS.name}
              defaultValue={service_name ?? prompt.service_name}
              placeholder={prompt.service_name}
              onChange={({ target }) =>
                importing.changeFile(name, { service_name: target.value.trim() || undefined })
              }
            />
          )}
        </Field>
        <Tally count={line_count} lines={lines} />
      </div>
      <div className="-mx-5 flex flex-col">
        <Paged entries={lines} size={200}>
          {(shown) => (
            <Table aria-label={`Lines of ${name}`}>
              <thead>
                <tr>
                  <HeadCell className="w-20">Line</HeadCell>
                  <HeadCell>Text</HeadCell>
                  <HeadCell className="w-64">Section</HeadCell>
                  <HeadCell className="w-20">
                    <span className="sr-only">Lock</span>
                  </HeadCell>
                </tr>
              </thead>
              <tbody>
                {shown.map((line) => (
                  <LineRow key={line.number} line={line} onChange={(change) => place(line.number, change)} />
                ))}
              </tbody>
            </Table>
          )}
        </Paged>
      </div>
    </Section>
  );
}
