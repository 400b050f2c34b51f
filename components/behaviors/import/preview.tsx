import type { ReactElement, ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Paged } from "@/components/ui/fold";
import { Section } from "@/components/ui/page";
import type { Entry } from "@/lib/authoring/imports/entry";
import type { ImportPreview } from "@/lib/authoring/imports/run-import";
import type { Choice } from "@/lib/authoring/imports/settings";
import { Destinations } from "./destinations";
import { EntryRow } from "./entry-row";
import { GapTally } from "./gap-tally";
import { InvalidRow, NoteRow } from "./remark-rows";
import type { Importing } from "./use-import";

interface GroupProps<Member> {
  title: string;
  description?: string;
  actions?: ReactNode;
  members: readonly Member[];
  children: (member: Member, position: number) => ReactNode;
}

function Group<Member>({ members, children, ...section }: GroupProps<Member>): ReactNode {
  if (members.length === 0) return null;
  return (
    <Section {...section} className="gap-1.5">
      <Paged entries={members} size={20}>
        {(shown) => <ul className="divide-y">{shown.map(children)}</ul>}
      </Paged>
    </Section>
  );
}

export function Preview({
  preview,
  importing,
}: {
  preview: ImportPreview;
  importing: Importing;
}): ReactElement {
  const { entries, invalid, notes } = preview;
  const { choices } = importing.settings;
  const having = (wanted: Entry["status"]): Entry[] => entries.filter(({ status }) => status === wanted);
  const [added, unchanged] = [having("new"), having("unchanged")];
  // Those that weaken protection come first, since the list is paged.
  const changed = having("changed").sort((a, b) => b.weakens.length - a.weakens.length);
  const dropped = notes.filter(({ effect }) => effect === "dropped");
  const counts: [string, number, Tone][] = [
    ["new", added.length, "accent"],
    ["changed", changed.length, "warning"],
    ["unchanged", unchanged.length, "neutral"],
    ["invalid", invalid.length, "danger"],
  ];

  function choose(chosen: readonly Entry[], choice: Choice): void {
    importing.change({
      choices: { ...choices, ...Object.fromEntries(chosen.map(({ key }) => [key, choice])) },
    });
  }
  const row = (entry: Entry): ReactElement => (
    <EntryRow
      key={entry.key}
      entry={entry}
      choice={choices[entry.key]}
      onChoose={(choice) => choose([entry], choice)}
    />
  );
  const forAll = changed.length > 1 && (
    <>
      <Button size="sm" onClick={() => choose(changed, "keep")}>
        Keep all as they are
      </Button>
      <Button size="sm" onClick={() => choose(changed, "replace")}>
        Update all
      </Button>
    </>
  );

  return (
    <>
      <div className="flex flex-col gap-3 border-b px-5 py-3">
        <div className="flex items-center gap-2">
          {counts.map(([status, count, tone]) => (
            <Badge key={status} tone={count > 0 ? tone : "neutral"}>
              {count.toLocaleString("en")} {status}
            </Badge>
          ))}
          <p className="ml-2 text-muted text-xs">
            Nothing is saved yet. Items that the files leave out stay as they are.
          </p>
        </div>
        <Destinations preview={preview} importing={importing} />
        <GapTally entries={entries} />
      </div>
      <Group
        title="Invalid"
        description="These stay out. Correct the file and drop it here again, now or after importing the rest."
        members={invalid}
      >
        {(item, position) => <InvalidRow key={position} invalid={item} />}
      </Group>
      <Group
        title="Changed"
        description="The studio has these already, with other content. An update keeps the old version in the history, but replaces a test’s label for good."
        actions={forAll}
        members={changed}
      >
        {row}
      </Group>
      <Group title="Not carried over" members={dropped}>
        {(note, position) => <NoteRow key={position} note={note} />}
      </Group>
      <Group title="New" members={added}>
        {row}
      </Group>
      <Group title="How it was read" members={notes.filter(({ effect }) => effect === "changed")}>
        {(note, position) => <NoteRow key={position} note={note} />}
      </Group>
      <Group title="Unchanged" members={unchanged}>
        {row}
      </Group>
    </>
  );
}
