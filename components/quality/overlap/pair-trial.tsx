import { type ReactElement, useState } from "react";
import { TrialBadge, TrialBar } from "@/components/behaviors/editor/trial-result";
import { describeTrial } from "@/components/behaviors/workbench/wording";
import { useSettled } from "@/components/drafts/use-settled";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { listed } from "@/lib/domain/display";
import type { PairDetail } from "@/lib/quality/overlap/pair-detail";
import { fires, type Trial } from "@/lib/quality/trials/trial";
import { usePairTrial } from "./overlap-data";

const TYPING_PAUSE_MS = 250;

function Outcome({ name, trial }: { name: string; trial: Trial }): ReactElement {
  return (
    <li className="grid grid-cols-[9rem_minmax(0,1fr)_8rem] items-center justify-items-start gap-x-3">
      <p className="max-w-full truncate font-medium">{name}</p>
      <span className="w-full">
        <TrialBar trial={trial} />
      </span>
      <TrialBadge trial={trial} />
      {!fires(trial) && <p className="wrap-anywhere col-span-3 text-muted">{describeTrial(trial)}</p>}
    </li>
  );
}

/** What the engine does with a message that fits both, or with one that the author types. */
export function PairTrial({ service, detail }: { service: string; detail: PairDetail }): ReactElement {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? detail.sample;
  const message = useSettled(text.trim(), TYPING_PAUSE_MS);
  const { data, error, isFetching } = usePairTrial(service, detail, message);
  const outdated = isFetching || message !== text.trim();
  const third = data?.a.others.filter(({ id }) => id !== detail.b.id).map(({ name }) => name) ?? [];
  return (
    <Section
      title="Sample message"
      explain={["Confidence", "Threshold", "Local selector"]}
      className="gap-2 py-3"
    >
      <Input
        aria-label="Message to try on both"
        placeholder="Something a user might say"
        autoComplete="off"
        value={text}
        onChange={({ target }) => setTyped(target.value)}
      />
      {error && <Notice tone="danger">{error.message}</Notice>}
      <ul
        aria-live="polite"
        aria-busy={outdated}
        className={cn("flex min-h-17 flex-col gap-1 text-xs", outdated && "opacity-60")}
      >
        {message && data && (
          <>
            <Outcome name={detail.a.content.name} trial={data.a} />
            <Outcome name={detail.b.content.name} trial={data.b} />
            {third.length > 0 && (
              <li className="text-muted">Selected from outside the pair: {listed(third)}.</li>
            )}
          </>
        )}
      </ul>
    </Section>
  );
}
