import { type ReactElement, type ReactNode, useState } from "react";
import { usePermission } from "@/components/data/session";
import { CommentForm, Comments, labelOf } from "@/components/drafts/submitting/comments";
import { FieldList, fieldsToShow } from "@/components/drafts/submitting/field-list";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { keyOf } from "@/lib/domain/change";
import type { ChangePage, EarlierReview, PageItem } from "@/lib/shipping/review/change-page";

interface View {
  value: string;
  label: string;
  before: object | null;
}

/** The first is what this reader most needs. What changed since a review is enough only for whoever gave it. */
function viewsOf({ before, after, reasons, earlier_review: earlier }: PageItem): View[] {
  const views: View[] = [{ value: "whole", label: "The whole item", before: null }];
  if (before && before.hash !== after.hash)
    views.unshift({ value: "live", label: "Difference from live", before: before.content });
  if (!earlier?.content || earlier.changed_fields.length === 0) return views;
  const { is_yours, verdict, content } = earlier;
  const label = `Changes since ${is_yours ? "your" : "the"} review of v${verdict.version}`;
  const since = { value: "since", label, before: content };
  const hasLiveMoved = reasons.some(({ code }) => code === "was_withdrawn" || code === "was_rolled_back");
  return is_yours && !hasLiveMoved ? [since, ...views] : [...views, since];
}

/** An objection is among the item's reasons instead, since it still holds the item. */
function VoidApproval({ verdict, changed_fields, content, lapsed }: EarlierReview): ReactNode {
  if (verdict.decision !== "approved") return null;
  const moved =
    changed_fields.length > 0 || !content
      ? "It has been edited since"
      : "Its service or its live version has changed since";
  return (
    <Notice>
      {verdict.reviewer} approved {content ? `v${verdict.version}` : "it"}: <q>{verdict.reason}</q>{" "}
      {lapsed ? "They can no longer review it" : moved}, so that approval no longer holds.
    </Notice>
  );
}

interface ItemDifferenceProps {
  change: ChangePage;
  item: PageItem;
  /** Shown above a difference. The whole item has no need of it. */
  context?: ReactNode;
}

/** An item's fields, each with its comments. */
export function ItemDifference({ change, item, context }: ItemDifferenceProps): ReactElement {
  const canComment = usePermission("author");
  const [chosen, choose] = useState("");
  const [commenting, setCommenting] = useState<string>();
  const views = viewsOf(item);
  const view = views.find(({ value }) => value === chosen) ?? views[0];
  const { kind, after } = item;
  const before = view?.before ?? null;
  const shown = new Set(fieldsToShow(kind, before, after.content).map(({ path }) => path.join(".")));
  const comments = change.comments.filter((one) => one.item && keyOf(one.item) === keyOf(item));

  const beside = (field: string): ReactElement => (
    <Button
      size="sm"
      variant="ghost"
      aria-label={`Comment on ${labelOf(field)}`}
      className="-my-1 text-faint not-focus:not-group-hover:pointer-fine:opacity-0"
      onClick={() => setCommenting(field)}
    >
      Comment
    </Button>
  );
  const below = (field: string): ReactElement => (
    <>
      <Comments comments={comments.filter((one) => one.field === field)} version={after.version} />
      {commenting === field && (
        <CommentForm
          number={change.number}
          label="Your comment"
          item={item}
          field={field}
          onClose={() => setCommenting(undefined)}
        />
      )}
    </>
  );
  return (
    <>
      {before && context}
      {item.earlier_review && <VoidApproval {...item.earlier_review} />}
      {views.length > 1 && (
        <Select
          aria-label="Show"
          className="w-72 max-w-full"
          options={views}
          value={view?.value ?? ""}
          onChange={choose}
        />
      )}
      <FieldList
        kind={kind}
        before={before}
        after={after.content}
        beside={canComment ? beside : undefined}
        below={below}
      />
      <Comments
        namesField
        comments={comments.filter(({ field }) => !shown.has(field))}
        version={after.version}
      />
    </>
  );
}
