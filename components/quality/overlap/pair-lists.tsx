import { CircleCheck, SearchX } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Overlap } from "@/lib/quality/overlap/overlap";
import type { PairFilter, PairList } from "@/lib/quality/overlap/pair-list";
import { openPair, useOpenPair } from "./location";
import { MixUpList } from "./mix-ups";
import { PairBadges, ScoreChip } from "./pair-badges";

const CAPTION = "border-b bg-canvas px-4 py-1.5 text-faint text-xs";

/** More pairs than anyone wants to settle one at a time. */
const MANY = 10;

interface RowsProps {
  label: string;
  pairs: readonly Overlap[];
  threshold: number;
}

function Rows({ label, pairs, threshold }: RowsProps): ReactElement {
  return (
    <ol aria-label={label}>
      {pairs.map((overlap) => {
        const { a, b } = overlap;
        return (
          <li key={JSON.stringify([a.id, b.id])} className="border-b">
            <button
              type="button"
              className="flex w-full gap-2.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-canvas"
              onClick={() => openPair({ a: a.id, b: b.id })}
            >
              <ScoreChip overlap={overlap} threshold={threshold} />
              <span className="flex min-w-0 flex-col gap-1">
                <span className="wrap-anywhere font-medium">
                  {a.name} <span className="font-normal text-faint">and</span> {b.name}
                </span>
                <span className="text-muted text-xs *:block *:truncate">
                  <span>“{a.trigger}”</span> <span>“{b.trigger}”</span>
                </span>
                <PairBadges overlap={overlap} />
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function tabLabel(title: string, count: number): ReactElement {
  return (
    <>
      {title} <span className="font-normal text-faint tabular-nums">{count.toLocaleString("en")}</span>
    </>
  );
}

interface PairListsProps {
  serviceId: string;
  list: PairList;
  filter: PairFilter;
}

/** The map's facts as text: the mix-ups, the pairs to settle, and the settled ones. */
export function PairLists({ serviceId, list, filter }: PairListsProps): ReactElement {
  const { open, open_count, closest, settled } = list;
  const { threshold, search } = filter;
  const [tab, setTab] = useQueryValue("list");

  // Closing a pair removes the element that had the focus.
  const panel = useRef<HTMLDivElement>(null);
  const isHidden = useOpenPair() !== null;
  useEffect(() => {
    if (!isHidden) return;
    return () => {
      if (document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
    };
  }, [isHidden]);

  const none = (title: string, description: string): ReactElement => (
    <div className="border-b *:py-6">
      {search ? (
        <EmptyState
          icon={SearchX}
          title={title}
          description={`Among the behaviors with “${search}” in their name.`}
        />
      ) : (
        <EmptyState icon={CircleCheck} title={title} description={description} />
      )}
    </div>
  );
  const cut = open_count > open.length ? ` These are the first ${open.length}; the CSV has them all.` : "";
  const toSettle = (
    <>
      {open.length > 0 ? (
        <>
          <p className={CAPTION}>
            Pairs with a protected behavior come first, then the worst.{cut}{" "}
            {open_count > MANY && (
              <Link href="/findings?check=unsettled-overlap" className="text-accent underline">
                Waive many at once
              </Link>
            )}
          </p>
          <Rows label="Pairs to settle" pairs={open} threshold={threshold} />
        </>
      ) : (
        none("Nothing to settle", `No unsettled pair overlaps by ${threshold.toFixed(2)} or more.`)
      )}
      {closest.length > 0 && (
        <>
          <p className={CAPTION}>Next closest, under the threshold</p>
          <Rows label="Next closest" pairs={closest} threshold={threshold} />
        </>
      )}
    </>
  );
  const done =
    settled.length > 0 ? (
      <Rows label="Settled pairs" pairs={settled} threshold={threshold} />
    ) : (
      none(
        "No settled pairs",
        "When you record which behavior of a pair wins, or waive its finding, the pair moves here.",
      )
    );

  return (
    <div ref={panel} tabIndex={-1} className="flex min-h-0 flex-1 outline-none">
      <Tabs
        label="Pairs"
        value={tab === "settled" || tab === "open" ? tab : "mix-ups"}
        onChange={(value) => setTab(value === "mix-ups" ? null : value)}
        className="flex-1"
        listClassName="px-4"
        panelClassName="overflow-y-auto -outline-offset-2"
        tabs={[
          {
            value: "mix-ups",
            label: "Mix-ups",
            content: <MixUpList serviceId={serviceId} search={search} />,
          },
          { value: "open", label: tabLabel("To settle", open_count), content: toSettle },
          { value: "settled", label: tabLabel("Settled", settled.length), content: done },
        ]}
      />
    </div>
  );
}
