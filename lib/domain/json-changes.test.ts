import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween, withChanges } from "./json-changes";

const overTheWire = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

test("the changes between any two values make the second from the first", () => {
  const alike = fc.record({
    list: fc.array(fc.oneof(fc.nat(5), fc.array(fc.nat(1)))),
    name: fc.constantFrom("a", null),
  });
  const values = fc.oneof(alike, fc.jsonValue()).map(overTheWire);
  fc.assert(
    fc.property(values, values, (before, after) => {
      expect(withChanges(before, overTheWire(changesBetween(before, after)))).toEqual(after);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("an entry that is edited and moved costs only itself", () => {
  const before = Array.from({ length: 1_000 }, (_, id) => ({ id }));
  const edited = { id: 500, name: "new" };
  expect(changesBetween(before, [edited, ...before.toSpliced(500, 1)])).toEqual({
    entries: [{ value: edited }, [0, 500], [501, 1_000]],
  });
});
