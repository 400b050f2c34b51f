import { expect, test } from "vitest";
import { libraryUrl, NO_FILTERS, parseFilters } from "@/components/data/library-url";
import { behaviorSchema } from "@/lib/domain/behavior";
import { findBehaviors } from "./find-behaviors";

const BEHAVIORS = [
  { name: "sleep", conversation_triggers: ["I lie awake"], applied_to_services: ["coach"] },
  { name: "crisis", owner: "Care team", stop: 1, tags: { category: "safety", priority: "critical" } },
  {
    name: "caffeine",
    is_active: false,
    dual_purpose: true,
    action: { instruction: "Say that a late cup of coffee can spoil Sleep (and mood)." },
  },
  { name: "old sleep", is_archived: true },
].map((fields) => ({
  id: fields.name,
  version: 1,
  hash: "",
  author: "author",
  note: "",
  created_at: "2026-01-01T00:00:00Z",
  content: behaviorSchema.parse(fields),
}));

const PROGRESS = new Map([
  ["sleep", { state: "draft", live_version: 1 }],
  ["crisis", { state: "in_review", live_version: null }],
  ["caffeine", { state: "live", live_version: 1 }],
] as const);

const find = (query: string) => findBehaviors(BEHAVIORS, parseFilters(new URLSearchParams(query)), PROGRESS);

test.each([
  ["", ["caffeine", "crisis", "sleep"]],
  ["q=SLEEP", ["sleep", "caffeine"]],
  ["q=awake+lie", ["sleep"]],
  ["q=(and", ["caffeine"]],
  ["q=.*", []],
  ["service=coach", ["sleep"]],
  ["mode=override", ["crisis"]],
  ["category=safeguard", ["caffeine", "crisis"]],
  ["category=none&status=active", ["sleep"]],
  ["status=archived", ["old sleep"]],
  ["status=incomplete", ["crisis", "sleep"]],
  ["status=draft", ["sleep"]],
  ["status=in_review", ["crisis"]],
  ["status=live", ["caffeine", "sleep"]],
  ["owner=Care+team", ["crisis"]],
  ["sort=priority", ["crisis", "caffeine", "sleep"]],
  ["mode=sideways&page=-1", ["caffeine", "crisis", "sleep"]],
])("?%s finds %j", (query, names) => {
  expect(find(query).map(({ behavior }) => behavior.id)).toEqual(names);
});

test("domains group the list whatever their case, and can be searched and filtered", () => {
  const domains = ["Rest", "acute", "rest", null];
  const tagged = BEHAVIORS.map((item, position) => ({
    ...item,
    content: behaviorSchema.parse({ name: item.id, tags: { domain: domains[position] } }),
  }));
  const ids = (query: string) =>
    findBehaviors(tagged, parseFilters(new URLSearchParams(query))).map(({ behavior }) => behavior.id);
  expect(ids("")).toEqual(["crisis", "caffeine", "sleep", "old sleep"]);
  expect(ids("sort=name")).toEqual(["caffeine", "crisis", "old sleep", "sleep"]);
  expect(ids("domain=REST")).toEqual(["caffeine", "sleep"]);
  expect(ids("q=acute")).toEqual(["crisis"]);
});

test("a hit deep in an instruction comes with the words around it", () => {
  expect(find("q=sleep")[1]?.snippet).toEqual({
    source: "Instruction",
    before: "…coffee can spoil ",
    hit: "Sleep",
    after: " (and mood).",
  });
});

test("filters survive the URL, and defaults stay out of it", () => {
  const filters = { ...NO_FILTERS, q: "a&b = 1 ", mode: "merge" } as const;
  expect(parseFilters(new URL(libraryUrl(filters), "http://localhost").searchParams)).toEqual(filters);
  expect(libraryUrl(NO_FILTERS)).toBe("/behaviors");
});
