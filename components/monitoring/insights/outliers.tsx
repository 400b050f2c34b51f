import Link from "next/link";
import type { ReactElement } from "react";
import { Paged } from "@/components/ui/fold";
import { formatCount } from "@/components/ui/format";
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

function Group({ title, meaning, behaviors, measure }: GroupProps): ReactElement {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <div>
        <h3 className="font-medium">
          {title} <span className="text-faint tabular-nums">{formatCount(behaviors.length)}</span>
        </h3>
        <p className="text-faint text-xs">{meaning}</p>
      </div>
      {behaviors.length === 0 && <p className="py-0.5 text-muted">None.</p>}
      <Paged entries={behaviors} size={NAMES_SHOWN} className="self-start">
        {(shown) => (
          <ul>
            {shown.map((behavior) => (
              <li key={behavior.id} className="flex gap-2 py-0.5">
                <Link
                  href={`/behaviors/${encodeURIComponent(behavior.id)}`}
                  prefetch={false}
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
    <Section title="Worth a look">
      <div className="grid grid-cols-4 gap-6">
        <Group
          title="Never fired"
          meaning="Nobody needed them, or their triggers miss."
          behaviors={behaviors.filter(({ turns }) => turns === 0)}
        />
        <Group
          title="Over-fired"
          meaning="On more than a quarter of 20 or more turns."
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
