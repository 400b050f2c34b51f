import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { CircleCheck, Wrench } from "lucide-react";
import { type ReactElement, useState } from "react";
import { OfferCard } from "@/components/behaviors/fixes/offer-card";
import { on, TESTS_KEY, testsApi, testsHref } from "@/components/behaviors/fixes/tests-data";
import { ASKED_ONCE } from "@/components/behaviors/fixes/use-preview";
import { call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { counted } from "@/lib/domain/display";
import { nameMatches } from "@/lib/quality/overlap/overlap";
import type { MixUp } from "@/lib/quality/test-sets/mix-ups";
import type { Offer } from "@/lib/quality/test-sets/offers";
import { openPair, type PairIds } from "./location";
import { afterOverlaps } from "./overlap-data";

const ROW = "flex w-full flex-col items-start gap-1 px-4 py-2.5 text-left -outline-offset-2 hover:bg-canvas";

export function useMixUps(serviceId: string): UseQueryResult<MixUp[]> {
  return useQuery<MixUp[]>({
    queryKey: [...TESTS_KEY, serviceId, "mix-ups"],
    async queryFn({ client, signal }): Promise<MixUp[]> {
      await afterOverlaps(client);
      return call(testsApi["mix-ups"].$get(on(serviceId), { init: { signal } }));
    },
  });
}

function Facts({ mixUp, shown }: { mixUp: MixUp; shown: number }): ReactElement {
  const { taker, owner, harm, tests, triggers, tried, messages } = mixUp;
  return (
    <>
      <span className="wrap-anywhere font-medium">
        {taker.name}{" "}
        <span className="font-normal text-faint">
          {harm === "near_miss" ? "nearly takes" : "takes"} {owner ? "from" : "messages that need nothing"}
        </span>{" "}
        {owner?.name}
      </span>
      <span className="w-full text-muted text-xs *:block *:truncate">
        {tests + triggers > 0 && (
          <span title={`${counted(tests, "test")}, and ${counted(triggers, "trigger")} tried as if new`}>
            {tests + triggers} of {counted(tried, "message")} tried
          </span>
        )}
        {messages.slice(0, shown).map((text) => (
          <span key={text} title={text}>
            “{text}”
          </span>
        ))}
      </span>
      {harm === "false_override" && <Badge tone="override">False override</Badge>}
      {harm === "missed_safeguard" && <Badge tone="danger">Missed safeguard</Badge>}
    </>
  );
}

export function MixUpList({ serviceId, search }: { serviceId: string; search: string }): ReactElement {
  function row(mixUp: MixUp): ReactElement {
    const { taker, owner } = mixUp;
    const facts = <Facts mixUp={mixUp} shown={1} />;
    return (
      <li key={JSON.stringify([taker.id, owner?.id])} className="border-b">
        {owner ? (
          <button type="button" className={ROW} onClick={() => openPair({ a: owner.id, b: taker.id })}>
            {facts}
          </button>
        ) : (
          <Link href={testsHref(serviceId, { behavior: taker.id, view: "wrong" })} className={ROW}>
            {facts}
          </Link>
        )}
      </li>
    );
  }
  const query = useMixUps(serviceId);
  if (query.isPending) {
    return (
      <div className="px-4 py-3">
        <JobProgress job={`mix-ups:${serviceId}`} />
      </div>
    );
  }
  return (
    <QueryState query={query}>
      {(all) => {
        const found = all.filter(
          ({ taker, owner }) => nameMatches(taker.name, search) || nameMatches(owner?.name ?? "", search),
        );
        return found.length > 0 ? (
          <>
            <p className="border-b bg-canvas px-4 py-1.5 text-faint text-xs">
              Who takes whose messages, the most harmful first.
            </p>
            <ol aria-label="Mix-ups">{found.map(row)}</ol>
          </>
        ) : (
          <EmptyState
            icon={CircleCheck}
            title="No mix-ups found"
            description="Every test and trigger was tried as a new message, and none went to another behavior."
          />
        );
      }}
    </QueryState>
  );
}

interface PairProps {
  serviceId: string;
  pair: PairIds;
}

function PairOffers({ serviceId, pair: { a, b } }: PairProps): ReactElement {
  const [round, setRound] = useState(0);
  const query = useQuery<Offer[]>({
    ...ASKED_ONCE,
    queryKey: ["pair-offers", serviceId, a, b],
    queryFn: () => call(testsApi["pair-offers"].$post({ ...on(serviceId), json: { a, b } })),
  });
  return (
    <QueryState query={query}>
      {(offers) =>
        offers.length === 0 ? (
          <p className="text-muted">
            None of these suits a safeguard that takes over. Change the triggers instead.
          </p>
        ) : (
          offers.map((offer) => (
            <OfferCard
              key={offer.title}
              {...{ serviceId, offer, round }}
              onSaved={() => setRound(round + 1)}
            />
          ))
        )
      }
    </QueryState>
  );
}

/** What each of two behaviors takes from the other, and the fixes that end their contest. */
export function PairMixUps({ serviceId, pair }: PairProps): ReactElement {
  const ids = [pair.a, pair.b];
  const { data } = useMixUps(serviceId);
  const own = data?.filter(({ taker, owner }) => ids.includes(taker.id) && ids.includes(owner?.id ?? ""));
  return (
    <Section
      title="Mix-ups"
      description={own?.length === 0 && "Neither takes a message from the other."}
      className="gap-2 py-3"
    >
      {own?.map((mixUp) => (
        <div key={mixUp.taker.id} className="flex flex-col items-start gap-1">
          <Facts mixUp={mixUp} shown={mixUp.messages.length} />
          {mixUp.tests > 0 && (
            <ButtonLink
              size="sm"
              icon={Wrench}
              href={testsHref(serviceId, { behavior: mixUp.owner?.id ?? "", view: "wrong" })}
            >
              Fix its tests
            </ButtonLink>
          )}
        </div>
      ))}
      <Fold summary="Let both apply, ask the user, or merge them">
        <PairOffers serviceId={serviceId} pair={pair} />
      </Fold>
    </Section>
  );
}
