import { z } from "zod";
import { idSchema, nameSchema, noteSchema } from "@/lib/domain/fields";
import { nameIn, type Report } from "../report";
import { type Document, fieldOf, fileOf, hasAny, isRecord, without, withValue } from "../syntax/document";
import { stemOf } from "../syntax/text";
import { agentSchema, fromAgent } from "./agent";
import { fromGraph, graphSchema } from "./graph";
import { groupRecords, idIn, ownVersions, withNewest } from "./versions";

const GRAPH_IDS = ["service_hierarchical_state_machine_id", "context_graph_id"];
const LINKS = ["id", "_id", "version", "agent_id", ...GRAPH_IDS];

const serviceSchema = z.object({
  id: idSchema.optional(),
  name: nameSchema,
  description: noteSchema,
  is_active: z.boolean().default(true),
});

type Role = "agent" | "graph" | "service" | "listing";

function roleOf(value: unknown): Role | undefined {
  const parts = [
    value,
    fieldOf(value, "initial_version"),
    fieldOf(value, "latest_version"),
    fieldOf(value, "versions", 0),
  ];
  const isAgent = (part: unknown): boolean =>
    isRecord(fieldOf(part, "identity")) || hasAny(part, "agent_name", "communication_patterns");
  if (parts.some(isAgent)) return "agent";
  if (parts.some((part) => hasAny(part, "states", "state_machine_name"))) return "graph";
  if (hasAny(value, "agent_id")) return hasAny(value, ...GRAPH_IDS) ? "service" : "agent";
  return hasAny(value, "deprecated") && hasAny(value, "latest_version") ? "listing" : undefined;
}

export function isServiceRecord(value: unknown): boolean {
  return roleOf(value) !== undefined;
}

/** An agent or a graph, as fields of a service. `fields` is absent if it is invalid. */
interface Part {
  id: string | undefined;
  name: string;
  document: Document;
  fields?: object;
}

function readParts(role: "agent" | "graph", records: readonly Document[], report: Report): Part[] {
  const ownerKeys = [...(role === "agent" ? ["agent_id"] : GRAPH_IDS), "id", "_id"];
  const own = records.filter(({ value }) => (roleOf(value) ?? "agent") === role);
  const listings = groupRecords(
    records.filter(({ value }) => roleOf(value) === "listing"),
    (each) => idIn(each, "id"),
  );

  return [...groupRecords(own, (record) => idIn(record, ...ownerKeys))].flatMap(
    ([key, [first, ...others]]) => {
      if (!first) return [];
      const [listing] = listings.get(key) ?? [];
      const base = others.length > 0 ? withValue(first, { name: idIn(listing ?? first, "name") }) : first;
      const versions = others.length > 0 ? [first, ...others] : ownVersions(first);
      const document = without(withNewest(base, versions, report), LINKS);
      const name =
        idIn(document, "agent_name", "state_machine_name", "name") ??
        (listing && nameIn(listing)) ??
        idIn(withValue(document, fieldOf(document.value, "identity")), "name") ??
        stemOf(fileOf(document));
      const notes = report.on(fileOf(document), name);
      const fields = report.attempt("services", name, () =>
        role === "agent"
          ? fromAgent(report.foreign(agentSchema, document, name), notes)
          : fromGraph({ name, ...report.foreign(graphSchema, document, name) }, notes),
      );
      return { id: typeof key === "string" ? key : undefined, name, document, fields };
    },
  );
}

/**
 * A service record joins the agent and the graph that it names. With none, one agent and one graph
 * make one service, and any other agent or graph becomes a service of its own.
 */
export function readAmigoServices(records: readonly Document[], report: Report): void {
  const agents = readParts("agent", records, report);
  const graphs = readParts("graph", records, report);
  const unused = new Set([...agents, ...graphs]);

  function add(document: Document, own: object, parts: readonly Part[]): void {
    for (const part of parts) unused.delete(part);
    if (parts.some(({ fields }) => !fields)) return;
    report.add("services", withValue(document, Object.assign({}, ...parts.map(({ fields }) => fields), own)));
  }

  for (const record of records.filter(({ value }) => roleOf(value) === "service")) {
    const notes = report.on(fileOf(record), nameIn(record));
    const pick = (parts: readonly Part[], noun: string, ...keys: string[]): Part[] => {
      const id = idIn(record, ...keys);
      const found = parts.filter((part) => part.id === id || (parts.length === 1 && !part.id));
      if (found.length === 0) notes.dropped("", `names ${noun} that is not among the files. Add its file.`);
      return found;
    };
    const parts = [...pick(agents, "an agent", "agent_id"), ...pick(graphs, "a context graph", ...GRAPH_IDS)];
    report.attempt("services", nameIn(record), () => {
      const { is_active, ...own } = report.foreign(
        serviceSchema,
        without(record, ["agent_id", ...GRAPH_IDS]),
      );
      if (!is_active) notes.changed("is_active", "is false, so the service is archived.");
      add(record, { ...own, is_archived: !is_active }, parts);
    });
  }

  const isPair = agents.length === 1 && graphs.length === 1 && unused.size === 2;
  for (const parts of isPair ? [[...unused]] : [...unused].map((part) => [part])) {
    if (parts[0]) add(parts[0].document, { name: parts[0].name }, parts);
  }
}
