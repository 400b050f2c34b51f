import { ArrowLeft, ArrowRight, Lightbulb, Maximize2, Minimize2 } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { ErrorState, LoadingState } from "@/components/ui/query-state";
import type { Overlap, OverlapSide } from "@/lib/quality/overlap/overlap";
import type { PairDetail, PairRequest } from "@/lib/quality/overlap/pair-detail";
import { openPair } from "./location";
import { PairMixUps } from "./mix-ups";
import { usePairDetail } from "./overlap-data";
import { PairBadges, ScoreChip } from "./pair-badges";
import { PairTrial } from "./pair-trial";
import { PairTriggers } from "./pair-triggers";
import { WinnerSection } from "./winner-section";
import { describeSuggestion, KINDS } from "./wording";

function editorLink({ id, name }: OverlapSide): ReactElement {
  return (
    <Link href={`/behaviors/${encodeURIComponent(id)}`} className="hover:text-accent hover:underline">
      {name}
    </Link>
  );
}

function whyQuiet({ joined, parted, settled, winner }: Overlap, threshold: number): string {
  if (parted) return "Nothing to fix: their conditions never hold together.";
  if (joined) return "Nothing to fix: one applies alongside the other.";
  return settled
    ? `${winner ? "Settled" : "Waived under Findings"}. It stays quiet until either behavior's triggers change.`
    : `Their triggers are not much alike: under the threshold of ${threshold.toFixed(2)}.`;
}

function Summary({ detail, threshold }: { detail: PairDetail; threshold: number }): ReactElement {
  const { overlap, suggestion } = detail;
  return (
    <header className="flex flex-col gap-2 border-b px-5 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <ScoreChip overlap={overlap} threshold={threshold} />
        <h2 className="wrap-anywhere font-semibold text-base">
          {editorLink(overlap.a)} <span className="font-normal text-faint">and</span> {editorLink(overlap.b)}
        </h2>
        <PairBadges overlap={overlap} />
      </div>
      {suggestion ? (
        <Notice tone="accent" icon={Lightbulb}>
          {KINDS[overlap.kind].meaning} {describeSuggestion(suggestion, overlap)}
        </Notice>
      ) : (
        <p className="text-muted">{whyQuiet(overlap, threshold)}</p>
      )}
    </header>
  );
}

interface PairViewProps {
  service: string;
  request: PairRequest;
  toSettle: readonly Overlap[];
}

export function PairView({ service, request, toSettle }: PairViewProps): ReactElement {
  const { data, error, refetch } = usePairDetail(service, request);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  const [isWide, setWide] = useState(false);
  const ids = [request.a, request.b];
  const isThis = ({ a, b }: Overlap): boolean => ids.includes(a.id) && ids.includes(b.id);
  const next = toSettle[toSettle.findIndex(isThis) + 1] ?? toSettle.find((overlap) => !isThis(overlap));

  return (
    <section
      ref={panel}
      aria-label="Pair"
      tabIndex={-1}
      className={`flex flex-col outline-none ${isWide ? "absolute inset-0 z-20 bg-surface" : "w-118 shrink-0 border-l xl:w-136"}`}
    >
      <div className="flex h-9.25 shrink-0 items-center justify-between border-b px-3">
        <Button size="sm" variant="ghost" icon={ArrowLeft} onClick={() => openPair(null)}>
          All pairs
        </Button>
        <Button
          size="sm"
          variant="ghost"
          className="mr-auto"
          icon={isWide ? Minimize2 : Maximize2}
          onClick={() => setWide(!isWide)}
        >
          {isWide ? "Show the map" : "Widen"}
        </Button>
        {next && (
          <Button size="sm" variant="ghost" onClick={() => openPair({ a: next.a.id, b: next.b.id })}>
            Next to settle
            <ArrowRight aria-hidden className="size-3.5" />
          </Button>
        )}
      </div>
      {data && (
        <div
          className={`relative min-h-0 flex-1 ${isWide ? "flex *:relative *:overflow-y-auto" : "overflow-y-auto"}`}
        >
          <div className={isWide ? "w-88 shrink-0 border-r xl:w-118" : "border-b"}>
            <Summary detail={data} threshold={request.threshold} />
            <PairMixUps serviceId={service} pair={request} />
            <WinnerSection detail={data} />
            <PairTrial service={service} detail={data} />
          </div>
          <div className="min-w-0 flex-1">
            <PairTriggers detail={data} threshold={request.threshold} />
          </div>
        </div>
      )}
      {!data &&
        (error ? (
          <ErrorState title="This pair could not be opened" error={error} onRetry={refetch} />
        ) : (
          <LoadingState />
        ))}
    </section>
  );
}
