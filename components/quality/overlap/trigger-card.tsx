import type { UseMutationResult } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, useState } from "react";
import { toast } from "sonner";
import { Allowed } from "@/components/accounts/allowed";
import { api, call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { offerUndo } from "@/components/ui/offer-undo";
import type { TriggerEdit } from "@/db/overlap-store";
import { LIMITS } from "@/lib/domain/limits";
import { OTHER_SIDE, type Side } from "@/lib/quality/overlap/overlap";
import type { PairDetail } from "@/lib/quality/overlap/pair-detail";
import { useFix } from "./overlap-data";
import { describeFix, editsFor, type TriggerAction, type TriggerFix, wordingProblem } from "./trigger-edits";

/** Saves new versions of the behaviors concerned, and offers to undo that. */
function useTriggerFix(pair: PairDetail): UseMutationResult<void, Error, TriggerFix> {
  const undo = useFix((edits: TriggerEdit[]) =>
    call(api.overlap.triggers.$post({ json: { edits, note: "Undid an overlap fix" } })).catch(
      (error: Error) => toast.error(`The fix was not undone. ${error.message}`),
    ),
  );
  return useFix(async (fix: TriggerFix) => {
    const note = describeFix(pair, fix);
    const saved = await call(api.overlap.triggers.$post({ json: { edits: editsFor(pair, fix), note } }));
    const back = saved.map(({ id, version }) => ({
      id,
      base_version: version,
      triggers: (id === pair.a.id ? pair.a : pair.b).content.conversation_triggers,
    }));
    offerUndo(note, () => undo.mutate(back));
  });
}

const LABELS: Record<TriggerAction, { start: string; confirm: string }> = {
  reword: { start: "Reword", confirm: "Save" },
  move: { start: "Move", confirm: "Move it" },
  delete: { start: "Delete", confirm: "Delete it" },
};

interface TriggerCardProps {
  detail: PairDetail;
  side: Side;
  trigger: string;
}

/** One trigger with its fixes. Taking it from a protected behavior asks first. */
export function TriggerCard({ detail, side, trigger }: TriggerCardProps): ReactElement {
  const { overlap, suggestion } = detail;
  const own = overlap[side];
  const [asking, ask] = useState<TriggerAction>();
  const [text, setText] = useState(trigger);
  const [problem, setProblem] = useState<string>();
  const fix = useTriggerFix(detail);
  const isOnly = detail[side].content.conversation_triggers.length === 1;
  const isSuggested = (action: TriggerAction): boolean =>
    suggestion?.fix === action && suggestion.side === side && own.trigger === trigger;

  function start(action: TriggerAction): void {
    if (action === "reword" || own.protected) ask(action);
    else fix.mutate({ action, side, trigger, text });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!asking) return;
    const wanted = { action: asking, side, trigger, text };
    const found = asking === "reword" ? wordingProblem(detail, wanted) : undefined;
    setProblem(found);
    if (!found) fix.mutate(wanted, { onSuccess: () => ask(undefined) });
  }

  function hintFor(action: TriggerAction): string | undefined {
    if (action !== "reword" && isOnly) return `This is the only trigger of ${own.name}`;
    return action === "move" ? `Move it to ${overlap[OTHER_SIDE[side]].name}` : undefined;
  }

  return (
    <form
      aria-label={`Trigger of ${own.name}`}
      className="flex flex-col gap-2 rounded-lg border px-3 py-1.5"
      onSubmit={submit}
    >
      <div className="flex items-center gap-1">
        <div className="wrap-anywhere mr-auto min-w-0 pr-2">
          <p className="flex items-center gap-1 text-faint text-xs">
            {own.name}
            {own.protected && <span>(protected)</span>}
          </p>
          <p>{trigger}</p>
        </div>
        <Allowed to="author">
          {(["reword", "move", "delete"] as const).map((action) => (
            <Button
              key={action}
              size="sm"
              variant={isSuggested(action) && !asking ? "primary" : "ghost"}
              title={hintFor(action)}
              disabled={fix.isPending || (action !== "reword" && isOnly)}
              onClick={() => start(action)}
            >
              {LABELS[action].start}
            </Button>
          ))}
        </Allowed>
      </div>
      {asking === "reword" && (
        <Field label="New wording" error={problem}>
          {(control) => (
            <Input
              {...control}
              autoFocus
              maxLength={LIMITS.phrase}
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          )}
        </Field>
      )}
      {asking && own.protected && (
        <Notice tone="warning">
          {own.name} is protected. Without this trigger, it may miss messages that it catches today.
        </Notice>
      )}
      {fix.error && (
        <Notice tone="danger" title="Nothing was saved">
          {fix.error.message}
        </Notice>
      )}
      {asking && (
        <div className="mb-1 flex justify-end gap-2">
          <Button size="sm" variant="ghost" onClick={() => ask(undefined)}>
            Cancel
          </Button>
          <Button size="sm" type="submit" variant={own.protected ? "danger" : "primary"} busy={fix.isPending}>
            {LABELS[asking].confirm}
          </Button>
        </div>
      )}
    </form>
  );
}
