import type { Turn } from "@/db/conversation-store";

export type Difference = "message" | "behaviors" | "version" | "state" | "reply";

/** Free-running models never word two replies alike, so only a fixed reply counts as a difference. */
const ASPECTS: Record<Exclude<Difference, "version">, (turn: Turn) => unknown> = {
  message: ({ text }) => text,
  behaviors: ({ trace }) => trace.selection.selected.map(({ id }) => id),
  state: ({ trace }) => trace.end.continuity.state,
  reply: ({ reply }) => (reply?.by === "fixed" ? reply.text : null),
};

/** What sets two runs of a turn apart. Empty if they came out alike. */
export function differences(left: Turn, right: Turn): Difference[] {
  const found: Difference[] = (Object.keys(ASPECTS) as (keyof typeof ASPECTS)[]).filter(
    (aspect) => JSON.stringify(ASPECTS[aspect](left)) !== JSON.stringify(ASPECTS[aspect](right)),
  );
  const versions = new Map(left.trace.selection.selected.map(({ id, version }) => [id, version]));
  const edited = right.trace.selection.selected.some(
    ({ id, version }) => (versions.get(id) ?? version) !== version,
  );
  return edited ? [...found, "version"] : found;
}

/** The service and the candidates that the two runs met at different versions, which may be why they differ. */
export function editsBetween(left: Turn, right: Turn): { name: string; left: number; right: number }[] {
  const met = ({ trace }: Turn): Map<string, { name: string; version: number }> =>
    new Map([
      ["", trace.service],
      ...trace.selection.verdicts.map(({ behavior }) => [behavior.id, behavior] as const),
    ]);
  const before = met(left);
  return [...met(right)].flatMap(([id, { name, version }]) => {
    const earlier = before.get(id)?.version ?? version;
    return earlier === version ? [] : [{ name, left: earlier, right: version }];
  });
}
