import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@/lib/domain/group-by";
import { messageKey, type TestContent, type TestSet } from "@/lib/domain/test-set";
import type { ImportedTestSet } from "@/lib/formats/import-result";
import type { Links } from "./plan-records";
import type { Planner } from "./planner";

/** Gives the rows to write. A set that is here already keeps the rows that the file leaves out. */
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
      return !isDeepStrictEqual(labels(here.get(key)), labels(there.get(key)));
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
