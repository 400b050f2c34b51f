import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { BulkDialog, type BulkProps } from "@/components/behaviors/bulk-dialog";
import { toggled } from "@/components/behaviors/editor-props";
import { api, call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Behavior } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import { messageOf } from "@/lib/domain/errors";
import { type Item, inUse, type Workspace } from "@/lib/domain/snapshot";
import { useBulkEdit } from "./use-bulk-edit";

interface Answer {
  id: string;
  name: string;
  phrases: string[];
  failure?: string;
}

async function ask(
  { id, content }: Item<Behavior>,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Answer> {
  const services = inUse(workspace.services);
  const service = services.find((one) => content.applied_to_services.includes(one.id)) ?? services[0];
  const asked = { id, name: content.name, phrases: [] };
  if (!service) return { ...asked, failure: "Suggestions are tried on a service. Describe one first." };
  const json = { content, service_id: service.id, kind: "triggers" } as const;
  const request = api.workbench[":id"].suggestions.$post(
    { param: { id: encodeURIComponent(id) }, json },
    { init: { signal } },
  );
  return call(request).then(
    (trials) => ({ ...asked, phrases: trials.map(({ message }) => message) }),
    (error: unknown) => ({ ...asked, failure: messageOf(error) }),
  );
}

/** Asks for one behavior at a time, until the dialog closes. Nothing is added that the author has not ticked. */
export function SuggestDialog({ behaviors, workspace, onClose }: BulkProps): ReactElement {
  const saveEdit = useBulkEdit();
  const [toAsk] = useState(behaviors);
  const [answers, setAnswers] = useState<Answer[]>([]);
  const [ticked, setTicked] = useState<ReadonlyMap<string, string[]>>(new Map());
  useQuery({
    queryKey: ["suggestions-in-bulk"],
    async queryFn({ signal }): Promise<null> {
      const received: Answer[] = [];
      for (const behavior of toAsk) {
        received.push(await ask(behavior, workspace, signal));
        signal.throwIfAborted();
        setAnswers([...received]);
      }
      return null;
    },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const added = [...ticked].map(([id, phrases]) => ({ id, phrases }));
  const count = added.flatMap(({ phrases }) => phrases).length;

  function section({ id, name, phrases, failure }: Answer): ReactElement {
    const own = ticked.get(id) ?? [];
    const tick = (chosen: string[]): void => setTicked(new Map(ticked).set(id, chosen));
    const isAll = own.length === phrases.length;
    return (
      <section
        key={id}
        aria-label={name}
        className="wrap-anywhere grid grid-cols-2 gap-x-4 gap-y-1 border-t pt-2"
      >
        <header className="col-span-2 flex items-center justify-between">
          <h3 className="font-semibold">{name}</h3>
          {phrases.length > 1 && (
            <Button size="sm" variant="ghost" onClick={() => tick(isAll ? [] : phrases)}>
              {isAll ? "Accept none" : "Accept all"}
            </Button>
          )}
        </header>
        {phrases.length === 0 && (
          <p className="col-span-2 text-warning">{failure ?? "The model wrote nothing new."}</p>
        )}
        {phrases.map((phrase) => (
          <Checkbox
            key={phrase}
            checked={own.includes(phrase)}
            onChange={(on) => tick(toggled(own, phrase, on))}
          >
            {phrase}
          </Checkbox>
        ))}
      </section>
    );
  }

  return (
    <BulkDialog
      shape="wide"
      title={`Suggest triggers for ${counted(toAsk.length, "behavior")}`}
      description="The chat model writes them. Read each one before you accept it: a wrong one changes what the behavior catches."
      action={count > 0 ? `Add ${counted(count, "trigger")}` : "Add triggers"}
      disabled={count === 0}
      run={() =>
        saveEdit(
          behaviors.filter(({ id }) => ticked.has(id)),
          { type: "triggers", added },
        )
      }
      onClose={onClose}
    >
      {answers.length < toAsk.length && (
        <div className="flex items-center gap-3 text-muted text-xs">
          <span className="shrink-0 tabular-nums">
            Asking: {answers.length} of {toAsk.length} done
          </span>
          <ProgressBar label="Asking the chat model" done={answers.length} total={toAsk.length} />
        </div>
      )}
      {answers.map(section)}
    </BulkDialog>
  );
}
