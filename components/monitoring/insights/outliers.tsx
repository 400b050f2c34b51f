import type { ReactElement, ReactNode } from "react";
import { Paged } from "@/components/ui/fold";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { counted } from "@/lib/domain/display";
import type { BehaviorSummary, Summary } from "@/lib/monitoring/insights/summary";

const NAMES_SHOWN = 5;

interface GroupProps {
  title: string;
  meaning: string;
  behaviors: BehaviorSummary[];
  /** The count that put a behavior in this group. */
  measure?: "turns" | "repeats" | "unsure";
}

function Group({ title, meaning, behaviors, measure }: GroupProps): ReactNode {
  if (behaviors.length === 0) return null;
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <div>
        <h3 className="font-medium">
          {title} <span className="text-faint tabular-nums">{formatCount(behaviors.length)}</span>
        </h3>
        <p className="text-faint text-xs">{meaning}</p>
      </div>
      <Paged entries={behaviors} size={NAMES_SHOWN} className="self-start">
        {(shown) => (
          <ul>
            {shown.map((behavior) => (
              <li key={behavior.id} className="flex gap-2 py-0.5">
                <Link
                  href={`/behaviors/${encodeURIComponent(behavior.id)}`}
                  className="truncate hover:text-accent"
                >
                  {behavior.name}
                </Link>
                {measure && <span className="shrink-0 text-muted">{counted(behavior[measure], "turn")}</span>}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

/** The behaviors that fire too little, too much or too often in one conversation, or are left unsure. */
export function Outliers({ summary: { behaviors } }: { summary: Summary }): ReactElement {
  return (
    <Section title="Worth a look" className="not-has-[section]:hidden">
      <div className="grid auto-cols-fr grid-flow-col gap-6">
        <Group
          title="Never fired"
          meaning="Nobody needed them, or their triggers miss."
          behaviors={behaviors.filter(({ turns }) => turns === 0)}
        />
        <Group
          title="Over-fired"
          meaning="Applied on more than a quarter of all turns."
          behaviors={behaviors.filter(({ over_fired }) => over_fired)}
          measure="turns"
        />
        <Group
          title="Repeated"
          meaning="Applied again in the same conversation."
          behaviors={behaviors.filter(({ repeats }) => repeats > 0).sort((a, b) => b.repeats - a.repeats)}
          measure="repeats"
        />
        <Group
          title="Unsure"
          meaning="A trigger or a counter-example would settle them."
          behaviors={behaviors.filter(({ unsure }) => unsure > 0).sort((a, b) => b.unsure - a.unsure)}
          measure="unsure"
        />
      </div>
    </Section>
  );
}
