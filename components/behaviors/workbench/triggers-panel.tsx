import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import type { TriggerReview } from "@/lib/authoring/workbench/review-triggers";
import { runsOn } from "@/lib/domain/behavior";
import { type BenchProps, useTriggerReviews } from "./draft-queries";
import { MeasuredState } from "./measured-state";
import { Suggestions } from "./suggestions";
import { adviceFor } from "./trigger-advice";
import { ADDS_NAMES, describeAdds } from "./wording";

function RivalLine({ rival, contested }: TriggerReview): ReactElement {
  if (!rival) return <p>No other behavior comes near it.</p>;
  return (
    <p className={cn("line-clamp-2", contested && "text-warning")}>
      {contested ? "A message like this may go to" : "The nearest other behavior is"}{" "}
      <Link
        href={`/behaviors/${encodeURIComponent(rival.behavior.id)}`}
        className="font-medium hover:underline"
      >
        {rival.behavior.name}
      </Link>
      , which has “{rival.phrase}”.
    </p>
  );
}

function concern({ contested, adds }: TriggerReview): number {
  return 2 * Number(contested) + Number(adds === "repeats");
}

export function TriggersPanel(props: BenchProps): ReactElement {
  const { content, saved, update } = props.draft;
  const service = props.service.id;
  const measured = useTriggerReviews(props);
  const triggers = content.conversation_triggers;

  function remove(trigger: string): void {
    const position = triggers.lastIndexOf(trigger);
    if (position >= 0) update({ conversation_triggers: triggers.toSpliced(position, 1) });
  }

  return (
    <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto bg-surface px-4 py-3">
      <header className="flex flex-col gap-1">
        <div className="flex items-baseline justify-between gap-2">
          <h2 className="font-semibold">What each trigger adds</h2>
          {saved.version > 0 && runsOn(saved.content, service) && (
            <Link
              href={`/overlap?${new URLSearchParams({ service, q: saved.content.name })}`}
              className="text-accent text-xs hover:underline"
            >
              Its neighbours on the overlap map
            </Link>
          )}
        </div>
        {adviceFor(content, measured.query.data ?? []).map((advice) => (
          <p key={advice} className="text-muted text-xs">
            {advice}
          </p>
        ))}
      </header>
      <Suggestions {...props} kind="triggers" />
      <MeasuredState measured={measured}>
        {(reviews) =>
          reviews.length === 0 ? (
            <p className="text-muted">Write a trigger at the left to see what it adds.</p>
          ) : (
            <ul aria-label="Trigger review" className="divide-y border-t">
              {[...reviews.entries()]
                .sort(([, a], [, b]) => concern(b) - concern(a))
                .map(([position, review]) => (
                  <li key={position} className="wrap-anywhere py-2">
                    <div className="flex items-start gap-2">
                      <p className="line-clamp-3 min-w-0 flex-1">{review.trigger}</p>
                      <Badge tone={review.adds === "repeats" ? "warning" : "neutral"}>
                        {ADDS_NAMES[review.adds]}
                      </Badge>
                      <Button
                        size="sm"
                        variant="ghost"
                        aria-label="Remove this trigger"
                        className="-my-1"
                        onClick={() => remove(review.trigger)}
                      >
                        Remove
                      </Button>
                    </div>
                    <div className="text-muted text-xs">
                      <p>{describeAdds(review)}</p>
                      <RivalLine {...review} />
                    </div>
                  </li>
                ))}
            </ul>
          )
        }
      </MeasuredState>
    </div>
  );
}
