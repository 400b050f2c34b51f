import { ShieldCheck } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { StatusBadge } from "@/components/drafts/submitting/badges";
import { itemHref } from "@/components/drafts/submitting/links";
import { DECIDED, KIND_NAMES } from "@/components/drafts/submitting/wording";
import { OverrideResults } from "@/components/quality/tests/override-evidence";
import { Badge, StopBadge } from "@/components/ui/badge";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { When } from "@/components/ui/when";
import { type Behavior, isOverride, isSafeguard } from "@/lib/domain/behavior";
import type { ChangePage, PageItem } from "@/lib/shipping/review/change-page";
import { ItemDifference } from "./item-difference";
import { ItemEvidence } from "./item-evidence";
import { ServiceEffects } from "./service-effects";
import { canJudge, VerdictButtons } from "./verdicts";

/** What a reviewer weighs whether or not it changed. */
function Purpose({ behavior }: { behavior: Behavior }): ReactElement {
  const { owner, rationale, justification, exit, turn_limit } = behavior;
  const ending = [exit.condition, turn_limit && `Turn limit: ${turn_limit}.`].filter(Boolean).join(" ");
  const facts = {
    Owner: owner,
    Rationale: rationale,
    ...(isOverride(behavior) && { Justification: justification, "Ends when": ending }),
  };
  // A gap matters only where someone has to answer for the behavior.
  const shown = Object.entries(facts).filter(
    ([, text]) => text || isSafeguard(behavior) || isOverride(behavior),
  );
  return (
    <dl className="grid md:grid-cols-[7.75rem_minmax(0,1fr)] gap-x-3 gap-y-1 empty:hidden">
      {shown.map(([label, text]) => (
        <div key={label} className="contents">
          <dt className="pt-0.5 font-medium text-muted text-xs">{label}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">
            {text || <span className="text-faint">Not given</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function describeVersions({ kind, before, after }: PageItem): string {
  if (kind === "models") return "From the settings";
  if (!before) return `${KIND_NAMES[kind]} · new, v${after.version}`;
  return `${KIND_NAMES[kind]} · ${before.hash === after.hash ? "unchanged" : `live v${before.version} → v${after.version}`}`;
}

function StatusLine({ status, you, verdicts }: PageItem): ReactNode {
  if (status === "barred")
    return <p>A reviewer withdrew this content from production. It has to be edited.</p>;
  if (verdicts.length > 0) {
    return verdicts.map(({ reviewer, decision, reason, self_approved, at }) => (
      <p key={reviewer}>
        {reviewer} {self_approved && decision === "approved" ? "self-approved" : DECIDED[decision]} it{" "}
        <When ago at={at} />: <q className="text-ink">{reason}</q>
      </p>
    ));
  }
  if (status === "harmless") return <p>It can be published once the checks pass.</p>;
  if (you === "contributor") return <p>You edited this, so another reviewer has to approve it.</p>;
  return you === "not_a_reviewer" && <p>A reviewer who has not edited it has to approve it.</p>;
}

export interface ItemCardProps {
  change: ChangePage;
  item: PageItem;
  /** The content moved while the page was open, and the reader has yet to acknowledge that. */
  stale: boolean;
}

export function ItemCard({ change, item, stale }: ItemCardProps): ReactElement {
  const behavior = item.kind === "behaviors" ? item.after.content : undefined;
  const isUnchanged = item.because_of.length > 0;
  const purpose = behavior && <Purpose behavior={behavior} />;
  return (
    <article aria-label={item.name} className="rounded-xl border">
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-2.5">
        <h3 className="truncate font-semibold">
          <Link href={itemHref(item)} className="hover:text-accent">
            {item.name}
          </Link>
        </h3>
        {behavior && <StopBadge stop={behavior.stop} />}
        {behavior && isSafeguard(behavior) && <Badge icon={ShieldCheck}>Safeguard</Badge>}
        <span className="mr-auto truncate text-faint text-xs">{describeVersions(item)}</span>
        <StatusBadge status={item.status} />
      </header>
      <div className="flex flex-col gap-3 px-4 py-3">
        {item.reasons.length > 0 && (
          <ul
            aria-label="Why it needs a reviewer"
            className="wrap-anywhere border-warning border-l-2 pl-2.5 font-medium"
          >
            {item.reasons.map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        )}
        {isUnchanged ? (
          <>
            {purpose}
            <Fold summary="Its content">
              <ItemDifference change={change} item={item} />
            </Fold>
          </>
        ) : (
          <ItemDifference change={change} item={item} context={purpose} />
        )}
        {behavior && <OverrideResults change={change} id={item.id} />}
        <ServiceEffects effects={item.effects} />
        {behavior && change.items.length > 1 && <ItemEvidence change={change} id={item.id} />}
      </div>
      <footer className="flex items-center justify-between gap-x-3 gap-y-1 max-md:flex-wrap rounded-b-xl border-t bg-canvas px-4 py-2">
        <div className="wrap-anywhere min-w-0 text-muted text-xs">
          <StatusLine {...item} />
        </div>
        {canJudge(item) && !(item.you === "self_approval" && item.status === "harmless") && (
          <VerdictButtons change={change} items={[item]} disabled={stale} />
        )}
      </footer>
    </article>
  );
}
