import { CircleDot, Copy, GitCompareArrows, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";
import type { TriggerReview } from "@/lib/workbench/review-triggers";
import { ADDS_NAMES, describeAdds, describeRival } from "./wording";

function iconFor({ contested, adds }: TriggerReview): LucideIcon {
  if (contested) return GitCompareArrows;
  return adds === "repeats" ? Copy : CircleDot;
}

/** On a trigger's chip. It stands out only for a contested trigger or a repeat, and keeps its place while it loads. */
export function TriggerMark({ review }: { review: TriggerReview | undefined }): ReactElement {
  if (!review) return <span className="ml-1.5 w-3 shrink-0" />;
  const Icon = iconFor(review);
  const summary = `${ADDS_NAMES[review.adds]}. ${describeAdds(review)} ${describeRival(review)}`;
  return (
    <Tooltip content={summary}>
      <span role="img" aria-label={summary} className="ml-1.5 shrink-0 py-1.5">
        <Icon className={cn("size-3", Icon === CircleDot ? "text-line-strong" : "text-warning")} />
      </span>
    </Tooltip>
  );
}
