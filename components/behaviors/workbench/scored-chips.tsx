import { type ReactElement, type ReactNode, useState } from "react";
import { ChipList } from "@/components/ui/chip-list";
import { cn } from "@/components/ui/cn";
import { fires, isUnsure, type MessageTrial } from "@/lib/quality/trials/trial";
import type { BenchProps } from "./draft-queries";
import { useTrial } from "./use-trial";
import { describeTrial, outcomeOf } from "./wording";

const LISTS = {
  examples: { label: "Should fire", placeholder: "A message that it has to catch, in new words" },
  counter_examples: { label: "Should not fire", placeholder: "A message that only sounds alike" },
};

interface ScoredChipsProps extends BenchProps {
  list: keyof typeof LISTS;
  trials: readonly MessageTrial[];
}

/** One of the behavior's two lists of test messages. Each shows its outcome, and so does the one being typed. */
export function ScoredChips({ draft, service, list, trials }: ScoredChipsProps): ReactElement {
  const [typed, setTyped] = useState("");
  const message = typed.trim();
  const { query, outdated } = useTrial(draft.saved.id, draft.content, service.id, message);
  const shouldFire = list === "examples";
  const error = draft.errorAt(list);
  const trialByMessage = new Map(trials.map((trial) => [trial.message, trial]));

  function scoreAfter(value: string): ReactNode {
    const trial = trialByMessage.get(value);
    if (!trial) return null;
    const right = fires(trial) === shouldFire;
    return (
      <span
        title={describeTrial(trial)}
        className={cn("ml-2 shrink-0 text-xs", right ? "text-faint" : "font-medium text-danger")}
      >
        {fires(trial) ? "fires" : isUnsure(trial) ? "unsure" : "does not fire"}
      </span>
    );
  }

  return (
    <div>
      <ChipList
        {...LISTS[list]}
        aria-invalid={error !== undefined}
        values={draft.content[list]}
        onChange={(values) => draft.update({ [list]: values })}
        onType={setTyped}
        renderDetail={scoreAfter}
      />
      <p aria-live="polite" className={cn("mt-1 text-muted text-xs empty:hidden", outdated && "opacity-60")}>
        {message && query.error?.message}
        {message && query.data && (
          <>
            <strong
              className={cn("font-medium", fires(query.data) === shouldFire ? "text-ink" : "text-danger")}
            >
              {outcomeOf(query.data)}.
            </strong>{" "}
            {describeTrial(query.data)}
          </>
        )}
      </p>
      {error && <p className="mt-1 text-danger text-xs">{error}</p>}
    </div>
  );
}
