import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/text-field";

const NOTES = [
  {
    name: "risks",
    label: "Risks and liability",
    placeholder: "What could it cost if it misses, or fires wrongly?",
  },
  { name: "guardrails", label: "Guardrails", placeholder: "What must never happen while it applies?" },
  {
    name: "persistence",
    label: "Persistence",
    placeholder: "How long should it last, and what should end it?",
  },
  { name: "monitoring", label: "Monitoring plan", placeholder: "Who watches which figures, and how often?" },
] as const;

export function NotesSection({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  const written = NOTES.filter(({ name }) => content.notes[name]).map(({ label }) => label);
  return (
    <Disclosure
      title="Notes for reviewers"
      summary={written.join(", ") || "None"}
      reveal={errorAt("notes") !== undefined}
      className="border-b px-5 py-3"
    >
      <p className="text-muted text-xs">
        The agent never sees these. Put what it has to obey in the instruction.
      </p>
      {NOTES.map(({ name, ...field }) => (
        <TextField
          key={name}
          {...field}
          multiline
          value={content.notes[name]}
          error={errorAt(`notes.${name}`)}
          onChange={(text) => update({ notes: { ...content.notes, [name]: text } })}
        />
      ))}
    </Disclosure>
  );
}
