import { isDeepStrictEqual } from "node:util";
import type { Database } from "@/db/database";
import { deletionCheck } from "@/db/tombstones";
import { REAL_TRAFFIC } from "@/lib/domain/decision";
import { groupBy } from "@/lib/domain/group-by";
import { messageKey, type TestContent, type TestSet } from "@/lib/domain/test-set";
import type { ImportedTestSet } from "@/lib/formats/import-result";
import type { Links } from "./plan-records";
import type { Planner } from "./planner";

/** The sets without their tests from conversations that have been deleted here. */
export function withoutDeleted(
  { report }: Planner,
  imported: readonly ImportedTestSet[],
  links: Links,
  database: Database,
): ImportedTestSet[] {
  const wasDeleted = deletionCheck(database, 0);
  return imported.flatMap((set) => {
    // The two differ if the service is imported as a copy.
    const origins = [set.service, links.service(set.service)].flatMap((service_id) =>
      REAL_TRAFFIC.map((traffic) => ({ service_id, traffic })),
    );
    const tests = set.tests.filter(
      ({ said_in }) => !said_in || !origins.some((origin) => wasDeleted({ ...said_in, ...origin })),
    );
    if (tests.length < set.tests.length) {
      report
        .on(set.source.file, set.name)
        .dropped("tests", "holds messages of a conversation that was deleted here. They are left out.");
    }
    return tests.length > 0 ? { ...set, tests } : [];
  });
}

/** Gives the rows to write. A set that is here already keeps the rows that the file leaves out or undecided. */
export function planTestSets(
  { entries, choices }: Planner,
  imported: readonly ImportedTestSet[],
  stored: readonly TestSet[],
  links: Links,
  resolve: (label: string | null) => string | null,
): TestSet[] {
  const labels = (rows: readonly TestContent[] = []): unknown[] =>
    rows.map(({ expected }) => resolve(expected));
  return imported.flatMap(({ source, name, ...set }) => {
    const service = links.service(set.service);
    const before = stored.find((one) => one.service === service && one.name === name);
    const linked = set.tests.map((test) => ({
      ...test,
      expected: test.expected && links.behavior(test.expected),
    }));
    const [here, there] = [groupBy(before?.tests ?? [], messageKey), groupBy(linked, messageKey)];
    const tests = linked.filter((test) => {
      const key = messageKey(test);
      const [held, given] = [labels(here.get(key)), labels(there.get(key))];
      const wouldUndecide = given.includes(null) && held.some((label) => label !== null);
      return !wouldUndecide && !isDeepStrictEqual(held, given);
    });
    const status = !before ? "new" : tests.length > 0 ? "changed" : "unchanged";
    const key = `test_sets/${JSON.stringify([set.service, name])}`;
    const choice = status === "changed" && choices[key] !== "copy" ? (choices[key] ?? null) : null;
    const after = { name, service, tests };
    const is_written = status === "new" || choice === "replace";
    entries.push({
      key,
      kind: "test_sets",
      id: JSON.stringify([service, name]),
      name,
      source,
      status,
      before: null,
      after: status === "unchanged" ? null : after,
      version: 0,
      weakens: [],
      choice,
      copy_name: null,
      is_written,
    });
    return is_written ? after : [];
  });
}
