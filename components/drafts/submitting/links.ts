import type { ChangeKind, ItemKey } from "@/lib/domain/change";
import type { RunsOn } from "@/lib/domain/runs-on";

export const DRAFTS_HREF = "/changes?tab=drafts";

export function changeHref(number: number): string {
  return `/changes/${number}`;
}

export function releaseHref(number: number): string {
  return `/releases/${number}`;
}

export function rolloutHref(number: number): string {
  return `/rollouts/${number}`;
}

export function comparisonHref(from: number, to: number): string {
  return `/releases/compare?from=${from}&to=${to}`;
}

export function playgroundHref(runs_on: RunsOn, service?: string): string {
  return `/playground?${new URLSearchParams({ ...(service && { service }), runs_on })}`;
}

const EDITED_ELSEWHERE: Partial<Record<ChangeKind, string>> = { models: "/settings", pair_rules: "/overlap" };

/** Where the item is edited. With a version, its history opens there. */
export function itemHref({ kind, id }: ItemKey, version?: number): string {
  return (
    EDITED_ELSEWHERE[kind] ?? `/${kind}/${encodeURIComponent(id)}${version ? `?history=${version}` : ""}`
  );
}
