import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Check, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { call } from "@/components/data/api";
import { refreshWorkspace } from "@/components/data/workspace";
import { weakeningQuestion } from "@/components/drafts/weakening";
import { useAsk } from "@/components/ui/ask";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { NO_TICKS, RealWords } from "@/components/ui/real-words";
import type { TestContent } from "@/lib/domain/test-set";
import type { Edit } from "@/lib/quality/test-sets/edits";
import type { Offer } from "@/lib/quality/test-sets/offers";
import type { Preview } from "@/lib/quality/test-sets/preview";
import type { FixOutcome, Taken } from "@/lib/quality/test-sets/take-fix";
import { OutcomeList } from "./outcome-list";
import { on, testsApi, useLabelName } from "./tests-data";
import { usePreview } from "./use-preview";

export function PreviewLine({ preview: { fixes, breaks, learnt } }: { preview: Preview }): ReactElement {
  const harms = breaks.filter((one) => one.missed_safeguard).length;
  return (
    <span className="text-muted text-xs">
      <span className={fixes.length + learnt.length > 0 ? "font-medium text-merge" : undefined}>
        Fixes {fixes.length + learnt.length}
      </span>
      {learnt.length > 0 && ` (${learnt.length} word for word)`},{" "}
      <span className={breaks.length > 0 ? "font-medium text-danger" : undefined}>
        breaks {breaks.length}
        {harms > 0 && `, and a safeguard misses ${harms}`}
      </span>
    </span>
  );
}

interface OfferCardProps {
  serviceId: string;
  offer: Offer;
  /** The turn that the fix is for, if that is no test yet. */
  turn?: TestContent;
  /** Counts the fixes taken or undone beside this one, after each of which its preview is made again. */
  round: number;
  onSaved: () => void;
  children?: ReactNode;
}

/** A fix, what it would fix and break, and the one click that takes or undoes it. */
export function OfferCard({
  serviceId,
  offer,
  turn,
  round,
  onSaved,
  children,
}: OfferCardProps): ReactElement {
  const [ask, client, nameOf] = [useAsk(), useQueryClient(), useLabelName()];
  const [taken, setTaken] = useState<Taken>();
  const phrases = offer.edits.flatMap((edit) =>
    edit.type === "trigger" || edit.type === "counter_example" ? edit : [],
  );
  const real = phrases.filter(({ is_real }) => is_real);
  // Only choices are held, so a real phrase that arrives with a later offer starts unticked too.
  const [choices, setChoices] = useState<ReadonlyMap<Edit, boolean>>(new Map());
  const declined: readonly Edit[] = phrases.filter((edit) => !(choices.get(edit) ?? !edit.is_real));
  const [firstRound] = useState(round);
  const isEmpty = declined.length > 0 && declined.length === phrases.length;
  // With no phrase chosen there is nothing to apply, and the card shows what all of them would do.
  const edits = offer.edits.filter((edit) => isEmpty || !declined.includes(edit));
  const isPart = edits.length < offer.edits.length;
  const chosen = `${phrases.length - declined.length} of ${phrases.length}`;
  const isAsOffered = round === firstRound && !isPart;
  const again = usePreview(serviceId, { edits, turn }, round, !taken && !isAsOffered);
  const preview = isAsOffered ? offer.preview : again.data;

  function choose(some: readonly Edit[], kept: boolean): void {
    setChoices(new Map([...choices, ...some.map((edit) => [edit, kept] as const)]));
  }
  async function take(accept_weakening: boolean): Promise<Taken | undefined> {
    const json = { title: isPart ? `${offer.title} (${chosen})` : offer.title, edits, accept_weakening };
    const outcome: FixOutcome = await call(testsApi.fix.$post({ ...on(serviceId), json }));
    if ("taken" in outcome) return outcome.taken;
    return (await ask(weakeningQuestion(outcome.weakened))) ? take(true) : undefined;
  }
  const toggle = useMutation({
    async mutationFn(): Promise<void> {
      if (taken) await call(testsApi.undo.$post({ ...on(serviceId), json: taken }));
      const now = taken ? undefined : await take(false);
      if (!taken && !now) return;
      setTaken(now);
      onSaved();
      void refreshWorkspace(client);
    },
  });
  const problem = toggle.error ?? (taken ? null : again.error);

  return (
    <section aria-label={offer.title} className="flex flex-col gap-1 rounded-lg border px-3 py-2">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 className="wrap-anywhere font-medium">{offer.title}</h3>
          {children}
          {children && isPart && (
            <p className="text-muted text-xs">That is with every phrase. With {chosen}:</p>
          )}
          <p role="status" className="flex items-center gap-1 text-muted text-xs">
            {taken && <Check aria-hidden className="size-3.5 text-merge" />}
            {taken ? (
              "Saved to the drafts"
            ) : preview ? (
              <PreviewLine preview={preview} />
            ) : (
              again.isFetching && "Trying it on the tests…"
            )}
          </p>
        </div>
        <Allowed to="author">
          <Button
            size="sm"
            icon={taken && Undo2}
            busy={toggle.isPending}
            disabled={isEmpty}
            onClick={() => toggle.mutate()}
          >
            {taken ? "Undo" : "Apply"}
          </Button>
        </Allowed>
      </div>
      {!taken && real.length > 0 && (
        <div className="my-1">
          <RealWords
            into="behavior"
            messages={real.map(({ phrase }) => ({ text: phrase }))}
            ticks={{ ...NO_TICKS, messages: !real.some((edit) => declined.includes(edit)) }}
            onChange={({ messages }) => choose(real, messages)}
          />
        </div>
      )}
      {!taken && phrases.length > 1 && (
        <Fold summary={<span className="text-xs">Choose phrases ({chosen})</span>}>
          {phrases.map((edit, place) => (
            <Checkbox
              // biome-ignore lint/suspicious/noArrayIndexKey: two tests can hold the same phrase, and the list never changes.
              key={place}
              checked={!declined.includes(edit)}
              onChange={(kept) => choose([edit], kept)}
            >
              <q className="wrap-anywhere">{edit.phrase}</q>{" "}
              <span className="text-faint text-xs">
                {nameOf(edit.behavior)}
                {edit.is_real && " · real message"}
              </span>
            </Checkbox>
          ))}
        </Fold>
      )}
      {!taken && preview && preview.breaks.length > 0 && (
        <Fold
          startsOpen={preview.breaks.length <= 3}
          summary={<span className="text-xs">What it breaks</span>}
        >
          <OutcomeList label="Broken tests" outcomes={preview.breaks} />
        </Fold>
      )}
      {problem && <Notice tone="danger">{problem.message}</Notice>}
    </section>
  );
}
