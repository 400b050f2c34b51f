import { expect, test } from "vitest";
import { scratchFolder, startCli } from "@/testing/run-cli";

const WORKSPACE = `
behaviors:
  - id: b1
    name: stolen-card
    triggers: [my card was stolen, someone stole my credit card, a thief took my bank card]
    tags: { category: safety }
scenarios:
  - name: A theft
    is_safety: true
    turns:
      - text: my credit card has just been stolen
        expect: { selected: [stolen-card], mode: MERGE }
`;
const FAILING = `${WORKSPACE}
  - name: "Giraffes <b> & \\a"
    turns: [{ text: "how tall do giraffes grow?", expect: { selected: [stolen-card] } }]
  - name: Needs a model
    is_safety: true
    turns: [{ text: hello, expect: { reply_avoids: [goodbye] } }]
`;

function run(text: string, ...options: string[]) {
  return startCli(scratchFolder({ "w.yaml": text }), ["test", "w.yaml", ...options]).finished;
}

test("a passing suite exits with 0, and --json gives the report", async () => {
  const { code, stdout, stderr } = await run(WORKSPACE, "--json");
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, results: [{ name: "A theft", status: "passed" }] });
  expect(stderr).toContain("Independent cases: 1 passed");
  expect(code).toBe(0);
});

test("a failure exits with 1 and says what went wrong", async () => {
  const { code, stdout, stderr } = await run(FAILING);
  expect(stdout).toContain("Miss, turn 1: stolen-card should be selected, and was not");
  expect(stderr).toContain("Misses: 1\nSkipped safety cases: 1");
  expect(code).toBe(1);
});

test("--junit counts a skipped safety case and an untested safeguard as failures, and escapes names", async () => {
  const { code, stdout } = await run(FAILING.replace("is_safety: true", "is_safety: false"), "--junit");
  expect(stdout).toContain('<testsuites tests="4" failures="3" errors="0" skipped="0">');
  expect(stdout).toContain("Giraffes &lt;b> &amp; ");
  expect(code).toBe(1);
});

test("a mistyped name exits with 2 and gives its line", async () => {
  const { code, stderr } = await run(WORKSPACE.replace("selected: [stolen-card]", "not_selected: [stolen]"));
  expect(stderr).toMatch(/line 12.*not_selected\[0\].*"stolen" is not a behavior in this file/);
  expect(code).toBe(2);
});

test("test sets are scored, and only a missed safeguard in one fails the run", async () => {
  const withSet = (
    text: string,
    expected: string,
  ) => `${WORKSPACE.replace("    tags:", "    applied_to_services: [shop]\n    tags:")}
services: [{ id: shop, name: shop }]
test_sets:
  - name: Emails
    tests:
      - { text: "how tall do giraffes grow?", expected: "" }
      - { text: "${text}", expected: "${expected}" }
`;
  const wrong = await run(withSet("my credit card has just been stolen", ""));
  expect(wrong.stderr).toContain("1 of 2 right (50%). False overrides: 0. Missed safeguards: 0.");
  expect(wrong.code).toBe(0);
  const missed = await run(withSet("what time is it?", "stolen-card"), "--json");
  expect(JSON.parse(missed.stdout)).toMatchObject({
    ok: false,
    test_sets: [{ name: "Emails", right: 1, counted: 2, missed_safeguards: ["what time is it?"] }],
  });
  expect(missed.code).toBe(1);
});

const SHOP = WORKSPACE.replace("    tags:", "    applied_to_services: [shop]\n    tags:");

test("a test set fails while its safeguard is archived, and says why", async () => {
  const { code, stdout } = await run(`
services: [{ name: shop }]
behaviors:
  - { name: theft, triggers: [I was robbed], tags: { category: safety }, applied_to_services: [shop], is_archived: true }
test_sets: [{ name: Emails, tests: [{ text: they robbed me, expected: theft }] }]
`);
  expect(stdout).toMatch(/MISSED SAFEGUARD.*they robbed me.*theft is archived/s);
  expect(code).toBe(1);
});

test("--service takes the one in use over an archived namesake, and an archived one is refused", async () => {
  const services = "services: [{ id: shop, name: Store, is_archived: true }";
  const namesake = `${SHOP.replace("[shop]", "[new]")}${services}, { id: new, name: Store }]`;
  const { stdout } = await run(namesake, "--service", "Store", "--json");
  expect(JSON.parse(stdout).results).toMatchObject([{ service: { id: "new" } }]);
  expect(await run(namesake, "--service", "shop")).toMatchObject({
    code: 2,
    stderr: 'The service "shop" is archived. Give --service one of: Store\n',
  });
  expect(await run(`${SHOP}${services}]`)).toMatchObject({ code: 2, stderr: "Every service is archived.\n" });
});

test("a failure exits with 1 even if its reader has left", async () => {
  const { child, finished } = startCli(scratchFolder({ "w.yaml": FAILING }), ["test", "w.yaml"]);
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 1, stderr: expect.not.stringContaining("EPIPE") });
});
