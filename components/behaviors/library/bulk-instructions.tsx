import { memo, type ReactElement } from "react";
import { BulkDialog, type BulkProps } from "@/components/behaviors/bulk-dialog";
import { Paged } from "@/components/ui/fold";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { Behavior } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { LIMITS } from "@/lib/domain/limits";
import type { Item } from "@/lib/domain/snapshot";
import { useBulkEdit } from "./use-bulk-edit";
import { useWritten, type Written, type WrittenInstructions } from "./use-written";

const TRIGGERS_SHOWN = 2;

interface RowProps {
  behavior: Item<Behavior>;
  written: Written | undefined;
  write: WrittenInstructions["write"];
}

/** Memoized, so that a keystroke redraws one row and not all. */
const Row = memo(function Row({ behavior: { id, content }, written, write }: RowProps): ReactElement {
  const { name, conversation_triggers, action } = content;
  const saved = action.instruction;
  const from = written?.from ?? saved;
  return (
    <li className="grid grid-cols-[18rem_minmax(0,1fr)] gap-x-4 py-2">
      <div className="min-w-0 *:truncate">
        <p className="font-medium">{name}</p>
        {[...new Set(conversation_triggers)].slice(0, TRIGGERS_SHOWN).map((trigger) => (
          <p key={trigger} title={trigger} className="text-muted text-xs">
            “{trigger}”
          </p>
        ))}
      </div>
      <div>
        <Textarea
          aria-label={`Instruction of ${name}`}
          placeholder="What should the agent do?"
          maxLength={LIMITS.instruction}
          className={written && "border-accent"}
          value={written?.text ?? saved}
          onChange={({ target }) => write([id], target.value === saved ? null : { from, text: target.value })}
        />
        {from !== saved && (
          <p className="wrap-anywhere mt-1 text-warning text-xs">
            Saving replaces what was saved after you began: “{saved}”
          </p>
        )}
      </div>
    </li>
  );
});

export function InstructionsDialog({ behaviors, onClose }: BulkProps): ReactElement {
  const saveEdit = useBulkEdit();
  const { written, stored, write } = useWritten();
  const edited = behaviors.filter(({ id }) => written.has(id));
  const empty = behaviors.filter(
    ({ id, content }) => !(written.get(id)?.text ?? content.action.instruction).trim(),
  );

  async function save(): Promise<boolean> {
    const texts = edited.map(({ id }) => ({ id, instruction: written.get(id)?.text ?? "" }));
    const isSaved = await saveEdit(edited, { type: "instructions", written: texts });
    if (isSaved)
      write(
        edited.map(({ id }) => id),
        null,
      );
    return isSaved;
  }

  return (
    <BulkDialog
      shape="wide"
      title={`Write instructions for ${counted(behaviors.length, "behavior")}`}
      description="Tab moves to the next. If you have them in a spreadsheet, import its Behavior and Instruction columns instead."
      status={`${empty.length} still empty.${stored ? " What you type stays in this browser until you save it." : ""}`}
      action={edited.length > 0 ? `Save ${counted(edited.length, "instruction")}` : "Save"}
      disabled={edited.length === 0}
      run={save}
      onClose={onClose}
    >
      {!stored && (
        <Notice tone="warning">This browser cannot store what you type. Save before you close this.</Notice>
      )}
      <Paged entries={behaviors} size={50}>
        {(shown) => (
          <ul className="divide-y border-y">
            {shown.map((behavior) => (
              <Row key={behavior.id} behavior={behavior} written={written.get(behavior.id)} write={write} />
            ))}
          </ul>
        )}
      </Paged>
    </BulkDialog>
  );
}
