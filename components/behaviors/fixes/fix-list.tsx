import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { useSettled } from "@/components/drafts/use-settled";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { TextField } from "@/components/ui/text-field";
import type { TestContent } from "@/lib/domain/test-set";
import type { Edit } from "@/lib/quality/test-sets/edits";
import type { Offers } from "@/lib/quality/test-sets/offers";
import { OfferCard } from "./offer-card";
import { on, testsApi } from "./tests-data";
import { ASKED_ONCE, usePreview } from "./use-preview";

const TYPING_PAUSE_MS = 400;

interface FixListProps {
  serviceId: string;
  /** The tests to put right, or a turn that is no test yet. */
  ids?: string[];
  turn?: TestContent;
}

type RewordProps = Omit<Parameters<typeof OfferCard>[0], "offer"> & { blamed: NonNullable<Offers["blamed"]> };

function Reword({ blamed: { behavior, name, trigger }, ...card }: RewordProps): ReactElement {
  const [typed, setTyped] = useState(trigger);
  const phrase = useSettled(typed, TYPING_PAUSE_MS).trim();
  const edits: Edit[] = [
    { type: "remove_trigger", behavior, phrase: trigger },
    { type: "trigger", behavior, phrase },
  ];
  const { data, error } = usePreview(
    card.serviceId,
    { edits, turn: card.turn },
    0,
    phrase !== "" && phrase !== trigger,
  );
  return (
    <Fold
      summary={
        <span className="truncate">
          Reword “{trigger}” in {name}
        </span>
      }
    >
      <TextField label="New wording" value={typed} error={error?.message} onChange={setTyped} />
      {data && (
        <OfferCard
          key={phrase}
          {...card}
          offer={{ title: `Reword a trigger of ${name}`, edits, preview: data }}
        />
      )}
    </Fold>
  );
}

export function FixList({ serviceId, ids = [], turn }: FixListProps): ReactElement {
  const [round, setRound] = useState(0);
  const query = useQuery<Offers>({
    ...ASKED_ONCE,
    queryKey: ["fix-offers", serviceId, ids, turn],
    queryFn: ({ signal }) =>
      call(testsApi.offers.$post({ ...on(serviceId), json: { ids, turn } }, { init: { signal } })),
  });
  const card = { serviceId, turn, round, onSaved: () => setRound((last) => last + 1) };
  return (
    <QueryState query={query}>
      {({ wrong, offers, blamed, not_running }) => (
        <div className="flex flex-col gap-2">
          {wrong === 0 && (
            <Notice>The drafts get this right under the local selector, so there is nothing to fix.</Notice>
          )}
          {not_running.map((reason) => (
            <Notice key={reason}>{reason}</Notice>
          ))}
          {wrong > 0 && offers.length + not_running.length === 0 && (
            <Notice>
              No phrase or threshold puts this right. A keyword, a condition or an earlier turn may decide it.
              The playground shows which.
            </Notice>
          )}
          {offers.map((offer) => (
            <OfferCard key={offer.title} {...card} offer={offer} />
          ))}
          {blamed && <Reword {...card} blamed={blamed} />}
        </div>
      )}
    </QueryState>
  );
}
