import { type ReactElement, useState } from "react";
import { usePerson } from "@/components/data/session";
import { KIND_NAMES } from "@/components/drafts/submitting/wording";
import { StopBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Fold, Paged } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { someNames } from "@/lib/formats/wording";
import type { ChangePage, PageItem } from "@/lib/shipping/review/change-page";
import { ItemCard, type ItemCardProps } from "./item-card";
import { canJudge, VerdictButtons } from "./verdicts";

/** In a longer change, an item that needs no review is one line until it is opened. */
const MOST_OPEN = 3;

function ItemLine(props: ItemCardProps): ReactElement {
  const { item } = props;
  const summary = (
    <>
      <span className="truncate font-medium">{item.name}</span>
      {item.kind === "behaviors" && <StopBadge stop={item.after.content.stop} />}
      <span className="shrink-0 text-faint text-xs">
        {KIND_NAMES[item.kind]} · {item.before ? "edited" : "new"}
      </span>
    </>
  );
  return (
    <Fold summary={summary}>
      <ItemCard {...props} />
    </Fold>
  );
}

export function ChangeItems({ change }: { change: ChangePage }): ReactElement {
  const { items } = change;
  const reader = usePerson()?.email;
  const [seen, setSeen] = useState(items);
  const known = new Set(seen.map(({ basis }) => basis));
  const isOwnNewCase = ({ kind, after }: PageItem): boolean =>
    kind === "scenarios" && after.version === 1 && after.author === reader;
  const moved = items.filter((item) => !known.has(item.basis) && !isOwnNewCase(item));
  const stale = moved.some(canJudge);
  const awaiting = items.filter((item) => canJudge(item) && item.status === "awaiting");
  const isFolded = ({ status }: PageItem): boolean => items.length > MOST_OPEN && status === "harmless";
  const [folded, open] = [items.filter(isFolded), items.filter((item) => !isFolded(item))];
  return (
    <Section
      title={counted(items.length, "item")}
      explain={["Override", "Merge", "Safeguard", "Base guidelines"]}
      actions={awaiting.length > 1 && <VerdictButtons change={change} items={awaiting} disabled={stale} />}
    >
      {stale && (
        <Notice
          tone="warning"
          className="sticky top-2 z-10 border"
          title={`${someNames(moved.map(({ name }) => name))} changed while this page was open`}
          actions={
            <Button size="sm" onClick={() => setSeen(items)}>
              Continue
            </Button>
          }
        >
          The page shows the new content. Read it before you give a verdict.
        </Notice>
      )}
      <Paged entries={open} size={20}>
        {(shown) => shown.map((item) => <ItemCard key={keyOf(item)} {...{ change, item, stale }} />)}
      </Paged>
      {folded.length > 0 && (
        <Fold
          startsOpen={open.length === 0}
          summary={
            <span className="font-medium">{counted(folded.length, "item")} with no need of review</span>
          }
        >
          <div className="flex flex-col">
            <Paged entries={folded} size={20}>
              {(shown) => shown.map((item) => <ItemLine key={keyOf(item)} {...{ change, item, stale }} />)}
            </Paged>
          </div>
        </Fold>
      )}
    </Section>
  );
}
