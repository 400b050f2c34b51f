import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { behaviorSchema } from "@/lib/domain/behavior";
import { mapBehaviors } from "@/lib/domain/conditions";
import { contentHash } from "@/lib/domain/content-hash";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import { waiverSchema } from "@/lib/domain/waiver";
import { importFiles } from "@/testing/import-files";
import { workspaceOf } from "../read-workspace";
import { exportWorkspace } from "./export-workspace";

const AWKWARD = [
  "988",
  "007",
  "no",
  "null",
  "~",
  "1e3",
  "TRUE",
  "9/11",
  "=1+1",
  "'=x",
  "- a",
  "a: b",
  "#x",
  "*a",
  "!b",
  "<<",
  "a;b|c",
  '"q"',
  "a,b",
  "---",
  "```",
  "é😀",
  " ",
  "\t",
  "\n",
  "\r\n",
  "\u2028",
  "\uFEFF",
  "\0",
];
const texts = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme", maxLength: 4 })), {
    minLength: 1,
    maxLength: 3,
  })
  .map((parts) => parts.join(""));
const keys = texts.filter((key) => key !== "__proto__");
const json = fc.oneof(
  texts,
  fc.integer(),
  fc.boolean(),
  fc.constant(null),
  fc.array(texts, { maxLength: 2 }),
);

/** Follows the schema, so that a field added later is covered too. */
function valuesOf(schema): fc.Arbitrary<unknown> {
  const valid = (values) => values.filter((value) => schema.safeParse(value).success);
  if (schema instanceof z.ZodNullable) return fc.option(valuesOf(schema.unwrap()));
  if (schema instanceof z.ZodArray) return valid(fc.array(valuesOf(schema.element), { maxLength: 2 }));
  if (schema.unwrap) return fc.option(valuesOf(schema.unwrap()), { nil: undefined, freq: 4 });
  if (schema instanceof z.ZodString) return valid(fc.oneof(texts, fc.constant("word")));
  if (schema instanceof z.ZodNumber) return valid(fc.constantFrom(0, 0.35, 1, 7, 500));
  if (schema instanceof z.ZodBoolean) return fc.boolean();
  if (schema instanceof z.ZodEnum) return fc.constantFrom(...schema.options);
  if (schema instanceof z.ZodLiteral) return fc.constantFrom(...schema.values);
  if (schema instanceof z.ZodRecord) return fc.dictionary(keys, json, { maxKeys: 2 });
  const fields = Object.entries(schema.shape).map(([key, field]) => [key, valuesOf(field)]);
  const { catchall } = schema.def;
  const others =
    catchall && !(catchall instanceof z.ZodNever)
      ? fc.dictionary(keys, valuesOf(catchall), { maxKeys: 2 })
      : fc.constant({});
  return fc.tuple(fc.record(Object.fromEntries(fields)), others).map(([own, more]) => ({ ...more, ...own }));
}

/** As the store holds them: parsed from JSON, with a name of their own unless archived. */
function itemsOf(prefix: string, schema, count: number, link = (_content) => ({})) {
  return fc.array(valuesOf(schema), { minLength: count, maxLength: count }).map((contents) =>
    contents.map((value, n) => {
      const content = schema.parse(JSON.parse(JSON.stringify(value)));
      const name = content.name && {
        name: content.is_archived ? "word" : `${content.name}${"!".repeat(n)}/${n}`,
      };
      return { id: `${prefix}${n}`, version: 0, content: { ...content, ...name, ...link(content) } };
    }),
  );
}

const some = (list: unknown[], id: string) => (list.length > 0 ? [id] : []);
const linkTurn = ({ expect: expected, signals, ...turn }) => ({
  ...turn,
  signals: { ...signals, ...(signals.end_overrides && { end_overrides: ["b0"] }) },
  expect: {
    ...expected,
    in_pool: some(expected.in_pool, "b0"),
    selected: some(expected.selected, "b1"),
    not_selected: [],
  },
});

const workspaces = fc.record({
  notice: texts.map((text) => text.trim()),
  services: itemsOf("s", serviceSchema, 1, ({ required_safeguards }) => ({
    required_safeguards: some(required_safeguards, "b0"),
  })),
  personas: itemsOf("p", personaSchema, 2),
  behaviors: itemsOf("b", behaviorSchema, 3, ({ applied_to_services, tags, alongside, conditions }) => ({
    conditions: { ...conditions, rules: conditions.rules.map((rule) => mapBehaviors(rule, () => "b2")) },
    ...(alongside && { alongside: { ...alongside, behaviors: some(alongside.behaviors, "b2") } }),
    applied_to_services: some(applied_to_services, "s0"),
    tags: { ...tags, domain: tags.domain || null },
  })),
  pair_rules: itemsOf("r", pairRuleSchema, 1, () => ({ winner: "b1", loser: "b0" })),
  scenarios: itemsOf("t", scenarioSchema, 1, ({ service, persona, turns }) => ({
    service: service && "s0",
    persona: persona && "p1",
    turns: turns.map(linkTurn),
  })),
  waivers: itemsOf("w", waiverSchema, 1, () => ({ behaviors: ["b2", "b0"] })),
});

test.each(["workspace", "workspace-yaml"] as const)(
  "%s gives back the same content hash and the same text",
  async (format) => {
    await fc.assert(
      fc.asyncProperty(workspaces, async (workspace) => {
        const { file_name, text, losses } = exportWorkspace(workspace, format);
        const back = workspaceOf(await importFiles({ [file_name]: text }));
        expect(losses).toEqual([]);
        expect(back).toEqual(workspace);
        expect(contentHash(back)).toBe(contentHash(workspace));
        expect(exportWorkspace(back, format).text).toBe(text);
      }),
      { seed: 7, numRuns: 100, endOnFailure: true },
    );
  },
);

test.each(["amigo", "amigo-classic", "csv"] as const)(
  "%s changes nothing that it does not list",
  async (format) => {
    await fc.assert(
      fc.asyncProperty(workspaces, async (workspace) => {
        const { file_name, text, losses } = exportWorkspace(workspace, format, {
          acceptProtectiveLoss: true,
        });
        const { items, errors } = await importFiles({ [file_name]: text });
        expect(errors.filter((error) => !/holds no behaviors|has no rows/.test(error))).toEqual([]);
        for (const { content } of workspace.behaviors) {
          const listed = losses
            .filter(({ kind, items }) => kind === "behaviors" && items.includes(content.name))
            .map(({ field }) => field.split(".")[0]);
          if (listed.includes("") || listed.includes("name")) continue;
          const back = items.behaviors.find(
            (item) => item.content.name.normalize() === content.name.normalize(),
          )?.content;
          for (const [field, value] of Object.entries(content)) {
            if (!listed.includes(field) && !["name", "applied_to_services"].includes(field))
              expect(back?.[field], field).toEqual(value);
          }
        }
      }),
      { seed: 7, numRuns: 100, endOnFailure: true },
    );
  },
);
