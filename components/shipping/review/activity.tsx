import type { ReactElement } from "react";
import { usePermission } from "@/components/data/session";
import { CommentForm, labelOf } from "@/components/drafts/submitting/comments";
import { DECIDED } from "@/components/drafts/submitting/wording";
import { Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { someNames } from "@/lib/formats/wording";
import type { ChangePage } from "@/lib/shipping/review/change-page";

interface ActivityEntry {
  at: string;
  who: string;
  did: string;
  text: string;
}

/** Oldest first. A verdict that was given to several items at once is one entry. */
function entries({ entries, items, verdicts, comments, ...change }: ChangePage): ActivityEntry[] {
  const names = new Map([...entries, ...items].map((item) => [keyOf(item), item.name]));
  const nameOf = (key: ItemKey): string => names.get(keyOf(key)) ?? key.id;
  const sittings = new Map(verdicts.map((verdict) => [`${verdict.at} ${verdict.reviewer}`, verdict]));
  return [
    { at: change.created_at, who: change.author, did: "submitted this change", text: "" },
    ...[...sittings.values()].map(({ at, reviewer, decision, reason }) => {
      const judged = verdicts.filter((other) => other.at === at && other.reviewer === reviewer);
      const subjects = judged.map((one) => nameOf(one) + (one.version > 0 ? ` v${one.version}` : ""));
      return { at, who: reviewer, did: `${DECIDED[decision]} ${someNames(subjects)}`, text: reason };
    }),
    ...comments.map(({ at, author, item, field, text }) => {
      const place = item ? ` on ${nameOf(item)}${field && `, ${labelOf(field)}`}` : "";
      return { at, who: author, did: `commented${place}`, text };
    }),
  ].sort((a, b) => a.at.localeCompare(b.at));
}

export function Activity({ change }: { change: ChangePage }): ReactElement {
  const canComment = usePermission("author") && change.state === "open";
  return (
    <Section title="Activity">
      <ol className="flex flex-col gap-2.5">
        {entries(change).map(({ at, who, did, text }) => (
          <li key={`${at} ${who} ${did}`} className="wrap-anywhere">
            <p className="text-muted text-xs">
              <span className="font-medium text-ink">{who}</span> {did} · <When ago at={at} />
            </p>
            <p className="whitespace-pre-wrap">{text}</p>
          </li>
        ))}
      </ol>
      {canComment && <CommentForm number={change.number} label="Comment on the change" />}
    </Section>
  );
}
