import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call } from "@/components/data/api";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { Comments } from "./submitting/comments";
import { changeHref } from "./submitting/links";
import { changeApi, useItemState } from "./submitting/review-data";
import { DECIDED } from "./submitting/wording";

interface Feedback extends Pick<ChangePage, "comments" | "verdicts"> {
  number: number;
  version: number;
}

/** What reviewers have said about an item under review. Only each one's latest verdict counts. */
export function useReviewFeedback(item: ItemKey): Feedback {
  const state = useItemState(item);
  const number = state?.change ?? 0;
  const { data } = useQuery<ChangePage>({
    // Apart from the workspace's keys, so that a save does not wait for it.
    queryKey: ["review-feedback", number],
    queryFn: () => call<ChangePage>(changeApi.$get({ param: { number } })),
    enabled: number > 0,
  });
  const given = data?.verdicts.filter((verdict) => keyOf(verdict) === keyOf(item)) ?? [];
  return {
    number,
    version: state?.latest_version ?? 0,
    comments: data?.comments.filter((comment) => comment.item && keyOf(comment.item) === keyOf(item)) ?? [],
    verdicts: [...new Map(given.map((verdict) => [verdict.reviewer, verdict])).values()],
  };
}

/** All of it, folded to one line above the form. */
export function ReviewFeedback(item: ItemKey): ReactNode {
  const { number, version, comments, verdicts } = useReviewFeedback(item);
  if (comments.length + verdicts.length === 0) return null;
  const rulings = verdicts.map(
    (one) => `${one.reviewer} ${DECIDED[one.decision]} v${one.version}: ${one.reason}`,
  );
  return (
    <section
      aria-label="From the review"
      className="flex max-h-52 shrink-0 items-start gap-4 overflow-y-auto border-b bg-canvas px-5 py-1 text-xs"
    >
      <Disclosure
        title={comments.length > 0 ? `In review, with ${counted(comments.length, "comment")}` : "In review"}
        summary={rulings.at(-1)}
        className="min-w-0 flex-1 open:pb-2"
      >
        {rulings.map((ruling) => (
          <p key={ruling} className="wrap-anywhere whitespace-pre-wrap">
            {ruling}
          </p>
        ))}
        <Comments namesField comments={comments} version={version} />
      </Disclosure>
      <p className="shrink-0 text-muted leading-5">
        Saving resubmits{" "}
        <Link href={changeHref(number)} className="font-medium text-accent underline">
          change {number}
        </Link>
        , and voids any approval.
      </p>
    </section>
  );
}
