import { Ban, Check, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { asCounterExample, asExample, asTrigger } from "@/components/behaviors/workbench/phrase-edits";
import { type Among, useTrial } from "@/components/behaviors/workbench/use-trial";
import type { Draft } from "@/components/drafts/use-draft";
import { Button } from "@/components/ui/button";
import { hasValue } from "@/components/ui/chip-values";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { type Behavior, runsOn } from "@/lib/domain/behavior";
import { LIMITS } from "@/lib/domain/limits";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { TrialResult } from "./trial-result";

const AMONG = optionsOf<Among>({ saved: "Among saved behaviors", live: "Among live behaviors" });

function KeepMessage({ draft, message }: { draft: Draft<Behavior>; message: string }): ReactElement {
  const { conversation_triggers: triggers, counter_examples: counters, examples } = draft.content;
  const [isTrigger, isExample, isCounter] = [triggers, examples, counters].map((list) =>
    hasValue(list, message),
  );
  if (message.length > LIMITS.phrase) {
    return <p className="text-faint text-xs">This is too long to keep as a trigger or an example.</p>;
  }

  return (
    <div className="flex flex-wrap gap-x-2 gap-y-1">
      <Button
        size="sm"
        icon={Plus}
        disabled={isTrigger}
        onClick={() => draft.update(asTrigger(draft.content, message))}
      >
        {isTrigger ? "Is a trigger" : "Add as trigger"}
      </Button>
      <Button
        size="sm"
        icon={Check}
        disabled={isExample}
        onClick={() => draft.update(asExample(draft.content, message))}
      >
        {isExample ? "Is an example" : "Should fire"}
      </Button>
      <Button
        size="sm"
        icon={Ban}
        disabled={isCounter}
        onClick={() => draft.update(asCounterExample(draft.content, message))}
      >
        {isCounter ? "Is a counter-example" : "Should not fire"}
      </Button>
      <p className="w-full text-faint text-xs">
        “Should fire” only keeps it as a test. The other two also change when the behavior fires.
      </p>
    </div>
  );
}

export function TryMessage({
  draft,
  service,
}: {
  draft: Draft<Behavior>;
  service: Item<Service>;
}): ReactElement {
  const [typed, setTyped] = useState("");
  const [among, setAmong] = useState<Among>("saved");
  const message = typed.trim();
  const { query, outdated } = useTrial(draft.saved.id, draft.content, service.id, message, among);

  return (
    <section
      aria-label="Try a message"
      className="flex shrink-0 flex-col gap-2 border-t bg-surface px-4 py-3"
    >
      <header className="-my-1 flex items-center gap-1.5">
        <h2 className="shrink-0 font-semibold">Try a message</h2>
        <Select
          aria-label="Rivals"
          className="ml-auto text-muted text-xs *:first:h-7"
          options={AMONG}
          value={among}
          onChange={setAmong}
        />
      </header>
      <Input
        aria-label="Message to try"
        placeholder="Something a user might say"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <div aria-live="polite" aria-busy={outdated} className={cn("empty:hidden", outdated && "opacity-60")}>
        {message && query.error && <Notice tone="danger">{query.error.message}</Notice>}
        {message && !query.error && (query.data ? <TrialResult trial={query.data} /> : <p>Scoring…</p>)}
      </div>
      {message && !runsOn(draft.content, service.id) && (
        <p className="text-warning text-xs">
          Scored as if it were switched on for {service.content.name}, which it is not.
        </p>
      )}
      {message && <KeepMessage draft={draft} message={message} />}
    </section>
  );
}
