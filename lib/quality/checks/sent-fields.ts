import { findDecisions } from "@/db/decision-queries";
import type { Behavior } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import type { Item } from "@/lib/domain/snapshot";
import type { OnProgress } from "@/lib/workspace/jobs";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { unknownFieldsOf } from "./advisory/unknown-user-field";
import type { Finding } from "./finding";
import { runChecks } from "./run-checks";
import type { Checked } from "./scope";
import { leaves } from "./template-fields";

const TURNS_SEARCHED = 200;

/** The user fields of recent live turns, as dotted paths. Only a service that keeps text records them. */
export async function fieldsInTraffic({ database }: Stores): Promise<string[]> {
  const turns = await findDecisions(database, { traffic: "live" }, { limit: TURNS_SEARCHED });
  return [...new Set(turns.flatMap(({ text }) => leaves(text?.user_model ?? {}, []).map(([path]) => path)))];
}

const variantsOf = perObject((_: Checked) => new Map<string, Checked>());

/**
 * Adds the fields that the subjects' conditions test and only traffic has. It gives the same object for the same
 * fields, so that runs of the checks are still shared.
 */
export async function withSentFields(
  studio: Stores,
  checked: Checked,
  subjects: readonly Item<Behavior>[] = checked.behaviors,
): Promise<Checked> {
  const unknown = subjects.flatMap(({ content }) => unknownFieldsOf(content, checked));
  const sent = unknown.length > 0 ? await fieldsInTraffic(studio) : [];
  const sent_fields = unknown.filter((field) => sent.some((path) => `${path}.`.startsWith(`${field}.`)));
  if (sent_fields.length === 0) return checked;
  return cached(variantsOf(checked), JSON.stringify(sent_fields), () => ({ ...checked, sent_fields }));
}

/** `runChecks`, knowing the fields that this studio's traffic has. */
export async function checkInStudio(
  studio: StoresAnd<"models">,
  checked: Checked,
  onProgress?: OnProgress<Finding[]>,
): Promise<Finding[]> {
  return runChecks(await withSentFields(studio, checked), studio.models.similarity, onProgress);
}
