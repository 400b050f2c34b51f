"use client";

import { FlaskConical, Split } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { comparisonHref, DRAFTS_HREF, rolloutHref } from "@/components/drafts/submitting/links";
import { Badge, type Tone } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader, Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { When } from "@/components/ui/when";
import { counted } from "@/lib/domain/display";
import { isOpen, type Rollout, type Step, whoGetsNewer } from "@/lib/domain/rollout";
import { someNames } from "@/lib/formats/wording";
import type { RolloutPage } from "@/lib/shipping/rollouts/steer";
import { describeGuard } from "./reach-fields";
import { ResultsTable } from "./results-table";
import { RolloutActions } from "./rollout-actions";
import { useRollout, useRollouts } from "./rollout-data";
import { describeLeftBehind } from "./rollout-notice";
import { Simulation, TrySampleRollout } from "./simulation";

const EXPLAINED = ["Rollout", "Rollout guard", "Release"] as const;

const STATES: Record<Rollout["state"], { label: string; tone: Tone }> = {
  running: { label: "Running", tone: "accent" },
  paused: { label: "Paused by the guard", tone: "danger" },
  completed: { label: "Completed", tone: "neutral" },
  ended: { label: "Ended", tone: "neutral" },
};

function describeStep({ action, share, older, newer }: Step): string {
  const described: Record<Step["action"], string> = {
    started: `Started at ${share}%`,
    widened: `Widened to ${share}%`,
    paused: "Paused",
    resumed: "Resumed",
    withdrawn: `After a withdrawal, the sides are releases ${older} and ${newer}`,
    completed: "Completed",
    ended: "Ended",
  };
  return described[action];
}

function describeReach(rollout: Rollout): string {
  const { state, older, newer } = rollout;
  if (state === "completed") return `Release ${newer} went to everyone, in place of release ${older}.`;
  const verb = state === "ended" ? "served" : "serves";
  return `Release ${newer} ${verb} ${whoGetsNewer(rollout)}, and release ${older} the rest.`;
}

function Cautions({ rollout }: { rollout: RolloutPage }): ReactElement {
  const { alarm, state, safeguards_gained: gained, results, audience } = rollout;
  return (
    <>
      {alarm && (
        <Notice
          tone="danger"
          title={state === "paused" ? "The guard has stopped it from widening" : "The guard raised an alarm"}
        >
          {alarm.message}
        </Notice>
      )}
      {isOpen(rollout) && gained.length > 0 && (
        <Notice tone="warning" title="Not everyone has this protection">
          {describeLeftBehind(rollout, gained)}
        </Notice>
      )}
      {results.is_off_share && (
        <Notice tone="warning" title="The split is off its share, so do not trust these results">
          One side has had more conversations than chance explains. Its records may be getting lost, or the
          app may reuse or choose conversation ids.
        </Notice>
      )}
      {!results.is_randomized && (
        <Notice tone="warning" title="The two sides are different people">
          A whole audience is compared with everyone else, so a difference may not come from the change. A
          share of an audience is compared with the rest of it.
        </Notice>
      )}
      {results.turns_left_out > 0 && (
        <Notice>
          Not counted: {counted(results.turns_left_out, "turn")} that came with no conversation id or user,
          {audience && " from outside the audience,"} or from a runtime that did not have the rollout.
        </Notice>
      )}
    </>
  );
}

function Aside({ rollout, others }: { rollout: RolloutPage; others: readonly Rollout[] }): ReactElement {
  const { older, newer, names, guard, accepted, safeguards_gained, steps } = rollout;
  const watched = { ...guard, measures: guard.measures.filter((measure) => !accepted.includes(measure)) };
  return (
    <aside
      aria-label="About this rollout"
      className="wrap-anywhere shrink-0 bg-canvas max-xl:border-t xl:w-72 xl:overflow-y-auto xl:border-l"
    >
      <Section title="What differs">
        <p>
          {names.behaviors.length > 0 ? someNames(names.behaviors) : "Settings"}, on{" "}
          {someNames(names.services)}.{" "}
          <Link href={comparisonHref(older, newer)} className="text-accent underline">
            Compare the two
          </Link>
        </p>
      </Section>
      <Section title="Guard">{describeGuard(watched, safeguards_gained.length > 0)}</Section>
      <Section title="Steps">
        <ol className="flex flex-col gap-2">
          {steps.map((step) => (
            <li key={`${step.at} ${step.action}`}>
              <p>{describeStep(step)}</p>
              <p className="text-muted text-xs">
                {step.by} · <When at={step.at} />
              </p>
              {step.reason && <q className="text-muted text-xs">{step.reason}</q>}
            </li>
          ))}
        </ol>
      </Section>
      {others.length > 0 && (
        <Section title="Other rollouts">
          <Paged entries={others} size={10}>
            {(shown) => (
              <ul className="flex flex-col gap-1">
                {shown.map(({ number, note, state }) => (
                  <li key={number} className="flex items-center gap-2">
                    <Link href={rolloutHref(number)} className="mr-auto truncate hover:text-accent">
                      {note}
                    </Link>
                    <span className="shrink-0 text-faint text-xs">{STATES[state].label}</span>
                  </li>
                ))}
              </ul>
            )}
          </Paged>
        </Section>
      )}
    </aside>
  );
}

function Body({ rollout, others }: { rollout: RolloutPage; others: readonly Rollout[] }): ReactElement {
  return (
    <div className="relative min-h-0 flex-1 max-xl:overflow-y-auto xl:flex">
      <div className="relative min-w-0 flex-1 xl:overflow-y-auto xl:pb-12">
        <div className="wrap-anywhere flex flex-col gap-3 border-b px-5 py-4">
          <div>
            <p className="text-muted">
              <span className="font-medium text-ink">{rollout.note}</span> · {describeReach(rollout)}
            </p>
            <h2 className="mt-1 font-semibold text-base">{rollout.results.sentence}</h2>
          </div>
          <Cautions rollout={rollout} />
          <Simulation rollout={rollout} />
        </div>
        <ResultsTable {...rollout} />
        <p className="px-5 py-3 text-faint text-xs">
          Percentages are of conversations. Look as often as you like: each range holds the true difference,
          with 95% confidence.
        </p>
      </div>
      <Aside rollout={rollout} others={others} />
    </div>
  );
}

function Header({ rollout, isNested }: { rollout?: RolloutPage; isNested: boolean }): ReactElement {
  const detail = rollout && (
    <>
      <Badge tone={STATES[rollout.state].tone}>{STATES[rollout.state].label}</Badge>
      {rollout.simulated && <Badge icon={FlaskConical}>Simulated</Badge>}
    </>
  );
  const place = isNested
    ? {
        parent: { label: "Rollouts", href: "/rollouts" },
        title: rollout ? `Release ${rollout.number}` : "Rollout",
      }
    : { title: "Rollouts" };
  return (
    <PageHeader {...place} explain={EXPLAINED} detail={detail}>
      {rollout && <RolloutActions rollout={rollout} />}
    </PageHeader>
  );
}

function OneRollout({ number, isNested }: { number: number; isNested: boolean }): ReactElement {
  const query = useRollout(number);
  const others = useRollouts().data?.filter((other) => other.number !== number) ?? [];
  return (
    <>
      <Header rollout={query.data} isNested={isNested} />
      <QueryState query={query}>{(rollout) => <Body rollout={rollout} others={others} />}</QueryState>
    </>
  );
}

/** Without a number, the latest. */
export function RolloutsScreen({ number }: { number?: number }): ReactNode {
  const query = useRollouts();
  const shown = number ?? query.data?.[0]?.number;
  if (shown !== undefined) return <OneRollout key={shown} number={shown} isNested={number !== undefined} />;
  return (
    <>
      <Header isNested={false} />
      <QueryState query={query}>
        {() => (
          <EmptyState
            icon={Split}
            title="No rollout yet"
            description="Publish a change to a share of conversations, and see here whether it does better than the release before it."
          >
            <ButtonLink href={DRAFTS_HREF}>See the drafts</ButtonLink>
            <TrySampleRollout />
          </EmptyState>
        )}
      </QueryState>
    </>
  );
}
