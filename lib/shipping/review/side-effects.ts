import { type Behavior, isProtected, isSafeguard, runsOn } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import { keyOf } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { isStudioError } from "@/lib/domain/errors";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Expectations } from "@/lib/domain/scenario";
import { type Item, servicesInUse } from "@/lib/domain/snapshot";
import { behaviorsOn, gatherCases } from "@/lib/quality/scenarios/cases";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { byId, type Draft, nameIn } from "@/lib/workspace/drafts";
import { proposedWith, type ReviewState } from "@/lib/workspace/review-state";
import type { ReviewReason } from "./reasons";
import { servicesOf } from "./relations";
import { type Replayable, replay, type TurnOutcome } from "./replay";
import { userModelOf } from "./replayables";

type Conversation = Omit<Replayable, "source">;

/** With what each turn expects of protected behaviors. */
interface ProtectedCase extends Conversation {
  expected: Pick<Expectations, "selected" | "not_selected">[];
}

/** A reason, by the `keyOf` of the draft that it sends to review. */
type Found = Map<string, ReviewReason>;

const QUOTED_LENGTH = 80;

/** Enough to keep this thread and the embedding worker both at work. */
const CASES_AT_ONCE = 8;

function quote(text: string): string {
  const characters = [...text];
  return `“${characters.slice(0, QUOTED_LENGTH).join("")}${characters.length > QUOTED_LENGTH ? "…" : ""}”`;
}

function saying(text: string, service_id: string): Conversation {
  return { service_id, user_model: {}, script: { opening: "", turns: [{ text, signals: {} }] } };
}

/** Embeds in one batch. It also throws if the embedder is down, which must not read as "nothing changes". */
async function prepare({ studio }: ReviewState, conversations: readonly Conversation[]): Promise<void> {
  const texts = conversations.flatMap(({ script }) => script.turns.map(({ text }) => text));
  if (texts.length > 0) await studio.models.similarity.bulk.embedPhrases([...new Set(texts)]);
}

/** A conversation that the content cannot run, such as one in a state that it lacks, has no turns. */
async function play(
  { studio }: ReviewState,
  one: Conversation,
  content: ReleaseContent,
): Promise<TurnOutcome[]> {
  return replay(one, content, studioDependencies(studio, false)).catch((error: unknown) => {
    if (isStudioError(error) && error.code === "invalid") return [];
    throw error;
  });
}

/** Their examples, counter-examples and scenarios, and their own triggers, which no merge can take from a safeguard. */
function protectedCases(content: ReleaseContent, serviceIds: readonly string[]): ProtectedCase[] {
  const isIt = (behavior: Item<Behavior> | undefined): boolean =>
    Boolean(behavior && isProtected(behavior.content));
  const among = (ids: string[]): string[] => ids.filter((id) => isIt(byId(content.behaviors, id)));
  const written = gatherCases({ ...content, snapshot: content }, serviceIds).map(
    ({ scenario: { service, persona, user_model, opening, turns } }): ProtectedCase => ({
      service_id: service,
      user_model: userModelOf(content, persona, user_model),
      script: { opening, turns: turns.map(({ expect: _expect, ...turn }) => turn) },
      expected: turns.map(({ expect }) => ({
        selected: among(expect.selected),
        not_selected: among(expect.not_selected),
      })),
    }),
  );
  const triggers = serviceIds.flatMap((service) =>
    behaviorsOn(content, service)
      .filter((behavior) => isIt(behavior) && !isSafeguard(behavior.content))
      .flatMap(({ id, content: { conversation_triggers } }) =>
        conversation_triggers.map((text) => ({
          ...saying(text, service),
          expected: [{ selected: [id], not_selected: [] }],
        })),
      ),
  );
  return [...written, ...triggers].filter(({ expected }) =>
    expected.some(({ selected, not_selected }) => selected.length + not_selected.length > 0),
  );
}

/** Asked without the merge, which could itself keep the safeguard from firing. A trigger that is live was asked then. */
async function safeguardsFired(
  reviewState: ReviewState,
  drafts: readonly Draft[],
  base: ReleaseContent,
): Promise<Found> {
  const guarded = servicesInUse(base).filter(({ id }) =>
    behaviorsOn(base, id).some(({ content }) => isSafeguard(content)),
  );
  const asked = drafts.flatMap((draft) => {
    if (draft.kind !== "behaviors") return [];
    const [before, after] = [draft.before?.content, draft.after.content];
    return guarded.flatMap(({ id }) => {
      const known = before && runsOn(before, id) ? before.conversation_triggers : [];
      const added = runsOn(after, id)
        ? after.conversation_triggers.filter((text) => !known.includes(text))
        : [];
      return added.map((text) => ({ ...saying(text, id), text, key: keyOf(draft) }));
    });
  });
  await prepare(reviewState, asked);
  const found: Found = new Map();
  for (const { text, key, ...one } of asked) {
    if (found.has(key)) continue;
    const fired = (await play(reviewState, one, base))[0]?.selected.find(({ safeguard }) => safeguard);
    if (!fired) continue;
    const message = `Its trigger ${quote(text)} fires the safeguard ${fired.name}.`;
    found.set(key, { code: "fires_safeguard", message });
  }
  return found;
}

/** A turn on which a protected behavior did as expected, and no longer does. */
interface Loss {
  service_id: string;
  text: string;
  behavior: string;
  was: TurnOutcome | undefined;
  now: TurnOutcome | undefined;
}

function selects(outcome: TurnOutcome | undefined, id: string): boolean {
  return outcome?.selected.some((ref) => ref.id === id) ?? false;
}

/** Nearly every case passes with the drafts, and then it need not be run without them. */
async function lossesIn(
  reviewState: ReviewState,
  { expected, ...one }: ProtectedCase,
  base: ReleaseContent,
  proposed: ReleaseContent,
): Promise<Loss[]> {
  const after = await play(reviewState, one, proposed);
  const failing = expected.flatMap(({ selected, not_selected }, turn) =>
    [
      ...selected.filter((id) => !selects(after[turn], id)),
      ...not_selected.filter((id) => selects(after[turn], id)),
    ].map((behavior) => ({ behavior, turn })),
  );
  const before = failing.length > 0 ? await play(reviewState, one, base) : [];
  return failing
    .map(({ behavior, turn }) => ({
      service_id: one.service_id,
      text: one.script.turns[turn]?.text ?? "",
      behavior,
      was: before[turn],
      now: after[turn],
    }))
    .filter(({ behavior, was, now }) => selects(was, behavior) !== selects(now, behavior));
}

/** The blame goes to the drafts that gained or lost the turn, or else to all that bear on its service. */
async function casesLost(
  reviewState: ReviewState,
  drafts: readonly Draft[],
  base: ReleaseContent,
  proposed: ReleaseContent,
): Promise<Found> {
  const homes = new Map(drafts.map((draft) => [draft, servicesOf(draft, reviewState.live, proposed)]));
  const cases = protectedCases(base, [...new Set([...homes.values()].flat())]);
  await prepare(reviewState, cases);
  const losses: Loss[] = [];
  for (let start = 0; start < cases.length; start += CASES_AT_ONCE) {
    const some = cases.slice(start, start + CASES_AT_ONCE);
    losses.push(...(await Promise.all(some.map((one) => lossesIn(reviewState, one, base, proposed)))).flat());
  }
  const found: Found = new Map();
  for (const { service_id, text, behavior, was, now } of losses) {
    const bearing = drafts.filter((draft) => homes.get(draft)?.includes(service_id));
    const movers = bearing.filter(({ id }) => selects(was, id) !== selects(now, id));
    const blamed = movers.length > 0 ? movers : bearing;
    const effect = `${nameIn(base.behaviors, behavior)} ${selects(was, behavior) ? "no longer fires" : "wrongly fires"}`;
    const message = `${blamed.length > 1 ? "With it and other drafts" : "With it"}, ${effect} on ${quote(text)}.`;
    for (const key of blamed.map(keyOf)) if (!found.has(key)) found.set(key, { code: "takes_case", message });
  }
  return found;
}

/** What is sent to review joins the base, and the rest is tried again, so that no draft hides behind another. */
async function search(
  reviewState: ReviewState,
  reviewed: readonly Draft[],
  rest: readonly Draft[],
  proposed: ReleaseContent,
): Promise<Found> {
  if (rest.length === 0) return new Map();
  const base = reviewed.length > 0 ? proposedWith(reviewState, reviewed) : reviewState.live;
  const found = new Map([
    ...(await casesLost(reviewState, rest, base, proposed)),
    ...(await safeguardsFired(reviewState, rest, base)),
  ]);
  if (found.size === 0) return found;
  const isFound = (draft: Draft): boolean => found.has(keyOf(draft));
  const further = await search(
    reviewState,
    [...reviewed, ...rest.filter(isFound)],
    rest.filter((draft) => !isFound(draft)),
    proposed,
  );
  return new Map([...found, ...further]);
}

const searchesOn = perObject(() => new Map<string, Promise<Found>>());

/**
 * Why drafts that need no review by their content need one by what they do: a protected behavior loses a case that it
 * passed, or a merge's own trigger fires a safeguard. It only runs turns, so it holds whatever the selector is made of.
 */
export async function sideEffects(
  reviewState: ReviewState,
  drafts: readonly (Draft & { reasons: readonly ReviewReason[] })[],
  proposed: ReleaseContent,
): Promise<ReadonlyMap<string, ReviewReason>> {
  const reviewed = drafts.filter(({ reasons }) => reasons.length > 0);
  const rest = drafts.filter(
    ({ kind, reasons }) => reasons.length === 0 && (kind === "behaviors" || kind === "pair_rules"),
  );
  const key = contentHash([
    reviewState.liveNumber,
    reviewState.studio.models.similarity.bulk.modelId,
    rest.map(keyOf),
  ]);
  return cached(searchesOn(proposed), key, () => search(reviewState, reviewed, rest, proposed));
}
