import Papa from "papaparse";
import { expect, test } from "vitest";
import { MERGE, reviewTeams } from "@/testing/test-review";

const team = reviewTeams();

test("the log says who approved which text, and is filtered and paged", async () => {
  const { reviewer, ship, live } = await team();
  await ship("overdose", { description: "Clearer." });
  const { data: entries, facets } = await reviewer.get("/audit?action=approved&from=2001-01-01");
  const after = { version: 2, hash: (await live("overdose"))?.hash, reason: "I read it." };
  expect(entries).toMatchObject([{ actor: "reviewer@example.com", subject_name: "overdose", after }]);
  expect(facets.action).toEqual(expect.arrayContaining(["submitted", "approved", "published"]));
  expect((await reviewer.get("/audit?to=2001-01-01")).data).toEqual([]);

  const first = await reviewer.get("/audit?subject_kind=release&limit=1");
  expect(first.data).toMatchObject([
    { before: { number: 1 }, after: { evidence: { ok: true }, approvals: [after] } },
  ]);
  const second = await reviewer.get(`/audit?subject_kind=release&limit=1&cursor=${first.next_cursor}`);
  expect(second).toMatchObject({ data: [{ subject_id: "1" }], next_cursor: null });
});

test("a withdrawal is among its behavior's entries, and under its own action", async () => {
  const { reviewer } = await team();
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", { version: 1, reason: "Harmful." });
  for (const filter of ["action=withdrawn", "subject_kind=behavior&subject_id=sleep"]) {
    expect((await reviewer.get(`/audit?${filter}`)).data[0]).toMatchObject({
      action: "withdrawn",
      subject_name: "sleep",
      after: { release: 2, version: 1, reason: "Harmful." },
    });
  }
});

test("exported cells stay text in a spreadsheet", async () => {
  const { designer } = await team();
  const names = ['=HYPERLINK("x")', "+1", "-2", "@sum", "=1\n+2", "＝1"];
  for (const [index, name] of names.entries()) await designer.save(`odd-${index}`, { ...MERGE, name });
  const { csv } = await designer.get("/audit/csv?actor=designer@example.com&subject_kind=behavior");
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true });
  expect(data.map(({ subject_name }) => subject_name)).toEqual(names.map((name) => `'${name}`));
});

test.each([
  ["audit_log", "update", "set actor = 'someone' where sequence = 2", /^Entry 2 does not match/],
  ["audit_log", "delete", "where sequence = 2", /before entry 3 is missing/],
  [
    "audit_log",
    "delete",
    "where sequence = (select max(sequence) from audit_log)",
    /entries after entry \d+ are missing/,
  ],
  [
    "versions",
    "update",
    "set content = replace(content, '911', '119')",
    /version 1 of the behavior "overdose"/,
  ],
  ["releases", "update", "set manifest = json_remove(manifest, '$.behaviors[0]')", /release 1/],
  ["releases", "update", "set author = 'someone'", /release 1, in: author/],
  [
    "releases",
    "update",
    "set approvals = replace(approvals, 'reviewer@', 'admin@')",
    /release 2, in: approvals/,
  ],
  ["releases", "update", "set exceptions = '[]'", /release 1, in: exceptions/],
  ["releases", "update", "set evidence = null", /release 2, in: evidence/],
  ["releases", "update", "set created_at = '2001-01-01T00:00:00.000Z'", /release 1, in: time/],
  ["releases", "delete", "where number = 3", /release 3, which is gone/],
  [
    "versions",
    "update",
    "set author = 'someone' where version = 2",
    /version 2 of the behavior "overdose", in: author/,
  ],
  ["verdicts", "update", "set reviewer = 'someone'", /the verdict on version 2 .* in: author/],
  ["verdicts", "delete", "", /a verdict that is gone/],
  ["withdrawals", "delete", "", /withdrawal of version 1 of the behavior "sleep"/],
])("%s refuses to %s, and verification finds it if forced: %s", async (table, verb, rest, problem) => {
  const { studio, reviewer, ship } = await team();
  await ship("overdose", { description: "Clearer." });
  await reviewer.post("/releases/live/behaviors/sleep/withdrawal", { version: 1, reason: "Harmful." });
  expect(await reviewer.get("/audit/verification")).toMatchObject({ ok: true, problems: [] });
  const tamper = () =>
    studio.database.$client.exec(`${verb === "delete" ? "delete from" : verb} ${table} ${rest}`);
  expect(tamper).toThrow(/immutable|append-only/);
  studio.database.$client.exec(`drop trigger ${table}_refuse_${verb}`);
  tamper();
  const { ok, problems } = await reviewer.get("/audit/verification");
  expect([ok, problems[0]]).toEqual([false, expect.stringMatching(problem)]);
});
