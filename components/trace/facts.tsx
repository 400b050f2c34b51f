import { Check, CircleHelp, Crosshair, type LucideIcon, Quote, ShieldCheck, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { ConditionResult, Scored } from "@/lib/domain/trace";
import { CONDITION_NAMES, describeConditionResult, describeHit } from "./wording";

const CONDITION_ICONS: Record<ConditionResult["result"], LucideIcon> = {
  met: Check,
  unmet: X,
  unknown: CircleHelp,
  set_aside: ShieldCheck,
};

export interface Fact {
  icon: LucideIcon;
  title: string;
  text: string;
}

/** Short statements, each under a word or two that says what kind it is. */
export function Facts({ label, facts }: { label: string; facts: readonly Fact[] }): ReactNode {
  if (facts.length === 0) return null;
  const distinct = new Map(facts.map((fact) => [`${fact.title} ${fact.text}`, fact]));
  return (
    <ul aria-label={label} className="flex flex-col gap-1 text-xs">
      {[...distinct].map(([key, { icon: Icon, title, text }]) => (
        <li key={key} className="flex gap-1">
          <Icon aria-hidden className="mt-px size-3.5 shrink-0 p-px text-faint" />
          <p className="wrap-anywhere min-w-0 text-muted">
            <span className="font-medium text-ink">{title}.</span> {text}
          </p>
        </li>
      ))}
    </ul>
  );
}

export function HitsAndConditions({ scored: { hits, conditions } }: { scored: Scored }): ReactElement {
  const facts = [
    ...hits.map((hit) => ({
      icon: hit.kind === "keyword" ? Quote : Crosshair,
      title: hit.kind === "keyword" ? "Keyword found" : "Targeted trigger",
      text: describeHit(hit),
    })),
    ...conditions.map((condition) => ({
      icon: CONDITION_ICONS[condition.result],
      title: CONDITION_NAMES[condition.result],
      text: describeConditionResult(condition),
    })),
  ];
  return <Facts label="Matches and conditions" facts={facts} />;
}
