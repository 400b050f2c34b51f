import { z } from "zod";
import { saveFix } from "@/db/fix-store";
import {
  behaviorStore,
  type Storable,
  serviceStore,
  type Edit as VersionEdit,
  type VersionStore,
} from "@/db/version-store";
import { type Behavior, isProtected } from "@/lib/domain/behavior";
import { contentHash } from "@/lib/domain/content-hash";
import { idSchema, lineSchema } from "@/lib/domain/fields";
import { type Item, servicesInUse } from "@/lib/domain/snapshot";
import { type Weakened, weakeningsOf } from "@/lib/domain/weakening";
import { limitsFor, rosterFor } from "@/lib/engine";
import { byId } from "@/lib/workspace/drafts";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { editsSchema, withEdits } from "./edits";
import { openSuite, type Suite } from "./gather";

export const fixRequestSchema = z.object({
  title: lineSchema,
  edits: editsSchema,
  accept_weakening: z.boolean().default(false),
});

const versionsSchema = z.array(z.object({ id: idSchema, version: z.int().min(1) }));

/** The versions that a fix saved, and what the tests that it relabelled expected before. */
export const takenSchema = z.object({
  behaviors: versionsSchema,
  services: versionsSchema,
  relabelled: z.array(z.object({ ids: z.array(idSchema), expected: idSchema })),
});
export type Taken = z.infer<typeof takenSchema>;

/** With any `weakened`, nothing was saved: the author has to accept that first. */
export type FixOutcome = { taken: Taken } | { weakened: Weakened[] };

function changed<Content extends object>(
  before: readonly Item<Content>[],
  after: readonly Item<Content>[],
): Item<Content>[] {
  const same = new Set(before);
  return after.filter(
    (item) =>
      !same.has(item) && contentHash(byId(before, item.id)?.content ?? {}) !== contentHash(item.content),
  );
}

/** A protected behavior that is no safeguard, and has no threshold of its own, follows the service's. */
async function harderToReach(before: Suite, after: Suite): Promise<Weakened[]> {
  const [was, is] = await Promise.all([
    rosterFor(before, before.similarity),
    rosterFor(after, after.similarity),
  ]);
  return is.members.flatMap(({ content }) => {
    const [from = 0, to = 0] = [was, is].map(
      ({ thresholds, modelId }) => limitsFor(content, thresholds, modelId).threshold,
    );
    const reasons = [
      `Its threshold follows the service's, and rises from ${from.toFixed(2)} to ${to.toFixed(2)}.`,
    ];
    return isProtected(content) && to > from ? { name: content.name, reasons } : [];
  });
}

/** What an automatic threshold comes to, on the service where the behavior fires most readily. */
async function lowestThreshold({ snapshot, similarity }: Suite, behavior: Behavior): Promise<number> {
  const rosters = await Promise.all(
    servicesInUse(snapshot, behavior.applied_to_services).map(({ id }) =>
      rosterFor({ snapshot, serviceId: id }, similarity),
    ),
  );
  return Math.min(
    1,
    ...rosters.map(({ thresholds, modelId }) => limitsFor(behavior, thresholds, modelId).threshold),
  );
}

export async function takeFix(
  studio: StoresAnd<"models">,
  serviceId: string,
  { title: note, edits, accept_weakening }: z.infer<typeof fixRequestSchema>,
  author: string,
): Promise<FixOutcome> {
  const before = await openSuite(studio, serviceId);
  const after = withEdits(before, edits);
  const { snapshot } = before;
  const behaviors = changed(snapshot.behaviors, after.snapshot.behaviors);
  const services = changed(snapshot.services, after.snapshot.services);
  const weakened: Weakened[] = [];
  for (const { id, content } of behaviors) {
    const was = byId(snapshot.behaviors, id)?.content ?? content;
    const isNewlySet = was.threshold === null && content.threshold !== null;
    const threshold = isNewlySet ? await lowestThreshold(before, was) : was.threshold;
    const reasons = weakeningsOf({ ...was, threshold }, content, snapshot);
    if (reasons.length > 0) weakened.push({ name: content.name, reasons });
  }
  if (services.length > 0) weakened.push(...(await harderToReach(before, after)));
  if (weakened.length > 0 && !accept_weakening) return { weakened };

  const moves = new Map<string, { ids: string[]; expected: string; now: string }>();
  for (const [place, { id, source, expected }] of before.tests.entries()) {
    const now = after.tests[place]?.expected;
    if (source || !expected || !now || now === expected) continue;
    moves.set(expected, { ids: [...(moves.get(expected)?.ids ?? []), id], expected, now });
  }
  const toEdit = ({ id, version, content }: Item<unknown>): VersionEdit => ({
    id,
    content,
    baseVersion: version,
    author,
    note,
  });
  await saveFix(
    studio.database,
    { serviceId, author },
    {
      behaviors: behaviors.map(toEdit),
      services: services.map(toEdit),
      relabelled: [...moves.values()].map(({ ids, now }) => ({ ids, expected: now })),
    },
  );
  const saved = ({ id, version }: Item<unknown>): Taken["behaviors"][number] => ({
    id,
    version: version + 1,
  });
  const relabelled = [...moves.values()].map(({ ids, expected }) => ({ ids, expected }));
  return { taken: { behaviors: behaviors.map(saved), services: services.map(saved), relabelled } };
}

/** Refused as a conflict if any of the items has been saved since. A behavior that the fix made is archived. */
export async function undoFix(
  { database }: Stores,
  serviceId: string,
  taken: Taken,
  author: string,
): Promise<void> {
  function reverted<Content extends Storable>(
    store: VersionStore<Content>,
    saved: Taken["behaviors"],
  ): VersionEdit[] {
    return saved.map(({ id, version }) => {
      const [earlier] = store.pinned(database, [{ id, version: Math.max(1, version - 1) }]);
      const content = version === 1 ? { ...earlier?.content, is_archived: true } : earlier?.content;
      return { id, content, baseVersion: version, author, note: "Undid a fix" };
    });
  }
  const [behaviors, services] = [
    reverted(behaviorStore, taken.behaviors),
    reverted(serviceStore, taken.services),
  ];
  await saveFix(database, { serviceId, author }, { behaviors, services, relabelled: taken.relabelled });
}
