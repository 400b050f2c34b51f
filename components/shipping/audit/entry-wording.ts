import { isRecord } from "@/components/drafts/field-changes";
import { fieldLabel, fieldText } from "@/components/drafts/field-wording";
import type { NamedAuditRow } from "@/db/audit-queries";
import type { Workspace } from "@/lib/domain/snapshot";

/** As in "Changes requested" for `changes_requested`. */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** By `kind/id`, as in `pair_rules/7f3a`. */
export type Names = ReadonlyMap<string, string>;

export function namesIn(workspace: Workspace | undefined): Names {
  const names = new Map([["models/models", "Models"]]);
  if (!workspace) return names;
  for (const kind of ["services", "behaviors", "scenarios", "personas"] as const) {
    for (const { id, content } of workspace[kind]) names.set(`${kind}/${id}`, content.name);
  }
  const behavior = (id: string): string => names.get(`behaviors/${id}`) ?? id;
  for (const { id, content } of workspace.pair_rules)
    names.set(`pair_rules/${id}`, `${behavior(content.winner)} over ${behavior(content.loser)}`);
  for (const { id, content } of workspace.waivers)
    names.set(
      `waivers/${id}`,
      `${content.check.replaceAll("-", " ")}, for ${content.behaviors.map(behavior).join(", ")}`,
    );
  return names;
}

/** Their ids are numbers, addresses or words that people chose. */
const KNOWN_BY_ID = [
  "change",
  "release",
  "rollout",
  "batch_run",
  "account",
  "invitation",
  "settings",
  "backup",
  "recorded_conversation",
];

/** Empty for a subject that has only a generated id, such as an escalation. */
export function subjectName(
  { subject_kind, subject_id, subject_name, before, after }: NamedAuditRow,
  names: Names,
): string {
  if (KNOWN_BY_ID.includes(subject_kind)) return subject_id;
  const { name, service_id } = [after, before].find(isRecord) ?? {};
  const service = names.get(`services/${service_id}`);
  const own = typeof name === "string" ? name : undefined;
  return (
    subject_name ?? names.get(`${subject_kind}s/${subject_id}`) ?? own ?? (service ? `on ${service}` : "")
  );
}

/** The first three are on the release's page. The export has all of them. */
const NOT_SHOWN = ["exceptions", "approvals", "evidence", "id"];

/** A reference to an item is shown as its name. */
function named([key, value]: [string, unknown], names: Names): [string, unknown] {
  if (key === "items" && Array.isArray(value))
    return [key, value.map((item) => names.get(String(item)) ?? item)];
  if (key === "item" && isRecord(value)) return [key, names.get(`${value.kind}/${value.id}`) ?? value.id];
  if (key === "service_id" || key === "persona_id") {
    const noun = key.slice(0, -"_id".length);
    return [noun, names.get(`${noun}s/${value}`) ?? value];
  }
  const within = (inner: unknown): unknown =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).map((field) => named(field, names))) : inner;
  return [key, Array.isArray(value) ? value.map(within) : value];
}

/** A label and a text for each field of an entry's `before` or `after` that holds something. */
export function stateFields(state: unknown, names: Names): [string, string][] {
  return Object.entries(isRecord(state) ? state : {})
    .filter(([key]) => !NOT_SHOWN.includes(key))
    .map((field) => named(field, names))
    .map(([key, value]): [string, string] => [fieldLabel([key]), fieldText([key], value, [])])
    .filter(([, text]) => text !== "");
}
