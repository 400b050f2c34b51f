import { Search } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { StillWorking, useJob } from "@/components/data/job-progress";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { counted } from "@/lib/domain/display";
import { LIMITS } from "@/lib/domain/limits";
import { LOWEST_THRESHOLD } from "@/lib/quality/overlap/overlap";
import type { PairList } from "@/lib/quality/overlap/pair-list";
import type { OverlapMap, ServiceName } from "@/lib/quality/overlap/service-view";
import { ExportMenu } from "./export-menu";
import { Heatmap } from "./heatmap";
import { parseThreshold, useOpenPair, useTypedValue } from "./location";
import { MapModel } from "./map-model";
import { useMixUps } from "./mix-ups";
import { usePairList } from "./overlap-data";
import { PairLists } from "./pair-lists";
import { PairView } from "./pair-view";

interface ServiceOverlapProps {
  service: ServiceName;
  map: OverlapMap;
  /** The map has only the behaviors that are compared so far. */
  isPartial: boolean;
}

export function ServiceOverlap({ service, map, isPartial }: ServiceOverlapProps): ReactElement {
  const [firstOrder, setFirstOrder] = useState<string[]>();
  if (!firstOrder && !isPartial) setFirstOrder(map.behaviors.map(({ id }) => id));
  const mixUps = useMixUps(service.id).data;
  const model = useMemo(() => new MapModel(map, firstOrder, mixUps), [map, firstOrder, mixUps]);
  const search = useTypedValue("q");
  const chosen = useTypedValue("threshold");
  const threshold = parseThreshold(chosen.now, map.threshold);
  const filter = { search: search.inUrl, threshold: parseThreshold(chosen.inUrl, map.threshold) };
  const list = usePairList(service.id, filter);
  const soFar = useJob<PairList>(`pairs:${service.id}`, list.isLoading)?.so_far;
  // A part with no open pair says nothing of the rest.
  const pairs = list.data ?? (soFar?.open_count ? soFar : undefined);
  const pair = useOpenPair();

  return (
    <>
      {isPartial && (
        <StillWorking job={`overlap:${service.id}`}>
          The map and the list hold {counted(model.size, "behavior")} so far, the protected ones first.
        </StillWorking>
      )}
      <div className="flex shrink-0 items-center gap-3 border-b px-5 py-2.5">
        <search className="relative w-56">
          <Search
            aria-hidden
            className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint"
          />
          <Input
            type="search"
            aria-label="Find a behavior"
            placeholder="Find a behavior"
            className="pl-8"
            maxLength={LIMITS.name}
            value={search.now}
            onChange={({ target }) => search.set(target.value)}
          />
        </search>
        <label className="ml-2 flex items-center gap-2 text-muted">
          Threshold
          <input
            type="range"
            className="w-36 accent-accent"
            min={LOWEST_THRESHOLD}
            max={1}
            step={0.01}
            value={threshold}
            onChange={({ target }) => chosen.set(target.value)}
          />
          <span aria-hidden className="font-medium text-ink tabular-nums">
            {threshold.toFixed(2)}
          </span>
        </label>
        {threshold !== parseThreshold("", map.threshold) && (
          <Button size="sm" variant="ghost" onClick={() => chosen.set("")}>
            Reset
          </Button>
        )}
        <span className="ml-auto text-faint">{model.size.toLocaleString("en")} behaviors</span>
        {!isPartial && <ExportMenu service={service} model={model} threshold={threshold} />}
      </div>
      <div className="relative flex min-h-0 flex-1">
        <Heatmap model={model} threshold={threshold} search={search.now} />
        {pair && (
          <PairView
            key={JSON.stringify(pair)}
            service={service.id}
            request={{ ...pair, threshold: filter.threshold }}
            toSettle={pairs?.open ?? []}
          />
        )}
        <div hidden={pair !== null} className="flex w-72 shrink-0 flex-col border-l xl:w-96">
          {pairs ? (
            <PairLists serviceId={service.id} list={pairs} filter={filter} />
          ) : (
            <QueryState query={list}>{() => null}</QueryState>
          )}
        </div>
      </div>
    </>
  );
}
