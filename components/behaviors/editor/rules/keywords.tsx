import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { Checkbox } from "@/components/ui/checkbox";
import { ChipList } from "@/components/ui/chip-list";
import { EntryList } from "@/components/ui/entry-list";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { keywordTriggerSchema } from "@/lib/domain/triggers";
import { TargetFields } from "./target-fields";

export const BLANK_KEYWORDS = keywordTriggerSchema.parse({});

export function Keywords({ draft }: EditorProps): ReactElement {
  return (
    <EntryList
      noun="Keyword group"
      addLabel="Add a group"
      entries={draft.content.keywords}
      blank={BLANK_KEYWORDS}
      errorAt={(position) => draft.errorAt(`keywords[${position}]`)}
      onChange={(keywords) => draft.update({ keywords })}
    >
      {(group, edit) => (
        <>
          <div className="flex flex-wrap items-center gap-2">
            When
            <TargetFields aim={group} onChange={edit} />
            has
            <Select
              aria-label="How many of the words"
              options={optionsOf({ any: "any of", all: "all of" })}
              value={group.match}
              onChange={(match) => edit({ match })}
            />
          </div>
          <ChipList
            label="Words"
            placeholder="Type a word or a phrase and press Enter"
            values={group.words}
            onChange={(words) => edit({ words })}
          />
          <div className="flex flex-wrap gap-x-4 gap-y-1">
            <Checkbox checked={group.whole_words} onChange={(whole_words) => edit({ whole_words })}>
              Whole words
            </Checkbox>
            <Checkbox checked={group.case_sensitive} onChange={(case_sensitive) => edit({ case_sensitive })}>
              Match case
            </Checkbox>
            <Checkbox checked={group.guaranteed} onChange={(guaranteed) => edit({ guaranteed })}>
              Guaranteed
            </Checkbox>
          </div>
          {group.guaranteed && (
            <p className="text-warning text-xs">
              No selector or counter-example can stop this. Choose words that are never a figure of speech.
            </p>
          )}
        </>
      )}
    </EntryList>
  );
}
