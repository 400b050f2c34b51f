import fc from "fast-check";
import { expect, test } from "vitest";
import { changeHolders } from "@/db/change-store";
import { write } from "@/db/database";
import { behaviorStore } from "@/db/version-store";
import { verifyAudit } from "@/lib/audit/verify";
import type { Behavior } from "@/lib/domain/behavior";
import { MERGE, OVERRIDE, reviewStudios } from "@/lib/testing/test-review";

const start = reviewStudios();

const IDS = ["overdose", "sleep", "nutrition"] as const;
const PEOPLE = ["designer", "reviewer", "admin"] as const;
const EDITS = [
  { description: "One." },
  { description: "Two." },
  OVERRIDE,
  { stop: 4 },
  { ...MERGE, stop: 4, action: { instruction: "Be kind." } },
  { action: { instruction: "Be kind.", add_tools: ["book_visit"] } },
  { action: { fixed_reply: "Not now." } },
  { is_active: false },
];

const id = fc.constantFrom(...IDS);
const edit = fc.record({ id, fields: fc.constantFrom<object>(...EDITS) });
const ACTIONS = ["edit", "import", "submit", "approve", "reject", "publish", "rollback", "withdraw"] as const;
const step = fc.record({
  action: fc.constantFrom(...ACTIONS),
  who: fc.constantFrom(...PEOPLE),
  edits: fc.tuple(edit, edit),
  pick: fc.nat(1000),
});

/** Steps drawn blindly would seldom reach a release, so each round is the usual path with random steps cut in. */
const round = fc
  .tuple(step, fc.constantFrom(...PEOPLE), fc.array(fc.tuple(fc.nat(4), step), { maxLength: 3 }))
  .map(([base, judge, intruders]) => {
    const who = base.pick % 4 === 0 ? base.who : "designer";
    const steps: (typeof base)[] = [
      { ...base, who, action: base.action === "import" ? "import" : "edit" },
      { ...base, who, action: "submit" },
      { ...base, who: judge, action: "approve" },
      { ...base, action: "publish" },
    ];
    for (const [place, intruder] of intruders) steps.splice(place, 0, intruder);
    return steps;
  });

/** Written apart from the product's own rule, on purpose. */
function guarded(content: Behavior | undefined) {
  if (!content) return false;
  const { stop, tags, action } = content;
  return stop < 3 || tags.category === "safety" || action.fixed_reply !== "" || action.add_tools.length > 0;
}

test("no sequence of steps makes a release with unapproved protected content", async () => {
  const seen = { approved: 0, harmless: 0, restored: 0, refused: 0 };
  const property = fc.asyncProperty(fc.array(round, { minLength: 12, maxLength: 12 }), async (rounds) => {
    const { studio, person, live } = await start();
    const people = {
      designer: await person("designer"),
      reviewer: await person("reviewer"),
      admin: await person("admin"),
    };
    const latest = async (wanted: string) => behaviorStore.get(studio.database, wanted);
    const first = (await studio.live())?.behaviors ?? [];
    const original = (wanted: string) => first.find((item) => item.id === wanted)?.content;
    const released = new Set(first.map(({ hash }) => hash));
    const barred = new Set<string>();
    let approvals: { change: number; id: string; hash: string; who: string }[] = [];
    const edited: { id: string; version: number; who: string }[] = [];

    for (const { action, who, edits, pick } of rounds.flat()) {
      const [{ id, fields }] = edits;
      const actor = people[who];
      const before = await studio.live();
      const change = (await changeHolders(studio.database)).get(`behaviors/${id}`) ?? 1;
      const versions = await Promise.all(IDS.map(latest));
      const actions = {
        edit: () => actor.save(id, { ...original(id), ...fields }),
        import: () =>
          write(studio.database, (transaction) => {
            for (const one of edits) {
              const { version } = behaviorStore.getWithin(transaction, one.id);
              const row = {
                id: one.id,
                content: { ...original(one.id), ...one.fields },
                baseVersion: version,
              };
              behaviorStore.saveWithin(transaction, { ...row, author: `${who}@example.com` });
            }
          }),
        submit: () => actor.submit(...(pick % 4 === 0 ? edits.map((one) => one.id) : [id])),
        async approve() {
          const { items } = await actor.approve(change);
          approvals.push(...items.map((item) => ({ change, id: item.id, hash: item.after.hash, who })));
        },
        async reject() {
          await actor.judge(change, "rejected");
          approvals = approvals.filter((given) => given.change !== change);
        },
        publish: async () => actor.publish(change, pick % 3 === 0 ? [{ kind: "behaviors", id }] : undefined),
        rollback: () =>
          actor.post(`/releases/${1 + (pick % (before?.number ?? 1))}/rollback`, {
            live: before?.number,
            reason: "Incident.",
            accept_risks: true,
          }),
        async withdraw() {
          const gone = await live(id);
          if (!gone || id === "overdose") return;
          await actor.post(`/releases/live/behaviors/${id}/withdrawal`, {
            version: gone.version,
            reason: "Incident.",
          });
          barred.add(gone.hash);
        },
      };
      const refusal = await actions[action]().then(
        () => "",
        (error: Error) => error.message,
      );
      expect(refusal).toMatch(/^$|^4\d\d /);
      for (const { id, version } of versions) {
        for (let next = version + 1; next <= (await latest(id)).version; next++)
          edited.push({ id, version: next, who });
      }

      const after = await studio.live();
      if (refusal.includes("needs a reviewer")) seen.refused++;
      if (refusal || !["publish", "rollback", "withdraw"].includes(action)) expect(after).toBe(before);
      if (after === before) continue;
      if (action !== "publish") expect(who).not.toBe("designer");
      for (const id of IDS) {
        const [was, now] = [before, after].map((release) =>
          release?.behaviors.find((item) => item.id === id),
        );
        if (action === "publish" && was) expect(now).toBeDefined();
        if (!now) continue;
        expect(barred).not.toContain(now.hash);
        if (now.hash === was?.hash) continue;
        if (action !== "publish") {
          expect(released).toContain(now.hash);
          seen.restored++;
        } else if (guarded(was?.content) || guarded(now.content)) {
          const editors = edited
            .filter((one) => one.id === id && one.version > (was?.version ?? 0))
            .map((one) => one.who);
          const valid = approvals.filter((given) => given.change === change && given.hash === now.hash);
          expect(valid.some((given) => given.who !== "designer" && !editors.includes(given.who))).toBe(true);
          seen.approved++;
        } else seen.harmless++;
        released.add(now.hash);
      }
    }
    expect((await verifyAudit(studio)).problems).toEqual([]);
  });
  await fc.assert(property, { seed: 6, numRuns: 8, endOnFailure: true });
  // A gate that let nothing through, or steps that never reached it, would prove nothing.
  for (const count of Object.values(seen)) expect(count).toBeGreaterThanOrEqual(5);
});
