import type { ReactElement } from "react";
import { type EditorProps, withAction } from "@/components/behaviors/editor-props";
import { EntryList } from "@/components/ui/entry-list";
import { NumberField } from "@/components/ui/number-field";
import { TextField } from "@/components/ui/text-field";
import { injectedResultSchema } from "@/lib/domain/injected-result";

export const BLANK_RESULT = injectedResultSchema.parse({});

export function Results({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  return (
    <EntryList
      noun="Reference"
      addLabel="Add a reference"
      entries={content.action.results}
      blank={BLANK_RESULT}
      errorAt={(position) => errorAt(`action.results[${position}]`)}
      onChange={(results) => update(withAction(content, { results }))}
    >
      {(result, edit) => (
        <>
          <TextField multiline label="Text" value={result.text} onChange={(text) => edit({ text })} />
          <div className="grid grid-cols-[1fr_7rem] gap-3">
            <TextField label="Source" value={result.source} onChange={(source) => edit({ source })} />
            <NumberField
              label="Confidence"
              placeholder={String(BLANK_RESULT.confidence)}
              min={0}
              max={1}
              step={0.05}
              value={result.confidence}
              onChange={(confidence) => edit({ confidence: confidence ?? BLANK_RESULT.confidence })}
            />
          </div>
          <TextField
            multiline
            label="Hint"
            hint={
              content.stop >= 4
                ? "Invites the agent to build on the text."
                : "Left out at this strength. Only Natural addition and Gentle enhancement pass a hint on."
            }
            className="min-h-8"
            value={result.hint}
            onChange={(hint) => edit({ hint })}
          />
        </>
      )}
    </EntryList>
  );
}
