import { z } from "zod";
import { readSettings, saveSettings } from "@/db/settings-store";
import { type Environment, effectiveSettings } from "@/lib/config/environment";
import { PROBE_TEXT } from "@/lib/domain/embedder-fingerprint";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { type Settings, settingsSchema } from "@/lib/domain/settings";
import { askEmbeddingsServer } from "@/lib/models/ask-embeddings-server";
import { EMBEDDER_SETTINGS } from "@/lib/models/models";
import type { Studio } from "../studio";
import { type SettingsView, viewSettings } from "./settings-view";

/** Long enough for a server that loads its model on the first request. */
const REQUEST_LIMITS = { timeoutMs: 30_000, maxRetries: 0 };

/** Refuses, as a problem of the address's field, a change to a server that does not embed. */
async function testEmbeddingsServer(current: Settings, next: Settings): Promise<void> {
  const { embedding_model: model, embedding_base_url: baseUrl, embedding_api_key: apiKey } = next;
  if (baseUrl === "" || EMBEDDER_SETTINGS.every((field) => next[field] === current[field])) return;
  await askEmbeddingsServer({ model, baseUrl, apiKey }, [PROBE_TEXT], REQUEST_LIMITS).catch(
    (error: unknown) => {
      const message = `server did not embed with ${model} (${messageOf(error)})`;
      throw new z.ZodRealError([{ code: "custom", path: ["embedding_base_url"], message }]);
    },
  );
}

/** Only the fields to change, not yet checked. */
export type SettingsChange = Partial<Record<keyof Settings, unknown>>;

const KEY_ADDRESSES = [
  ["chat_api_key", "chat_base_url"],
  ["embedding_api_key", "embedding_base_url"],
] as const;

/** A stored key is dropped when its address changes, so that it is never sent to another server. */
function withChange(stored: Settings, change: SettingsChange): Settings {
  const next = settingsSchema.parse({ ...stored, ...change });
  next.embedding_fingerprint =
    next.embedding_model === stored.embedding_model ? stored.embedding_fingerprint : "";
  for (const [key, address] of KEY_ADDRESSES) {
    if (next[address] !== stored[address] && change[key] === undefined) next[key] = "";
  }
  return next;
}

function refuseLocked(environment: Environment, next: Settings, change: SettingsChange): void {
  const setBy = viewSettings(environment, next).set_by;
  // A key typed here could not be tied to an address that the environment may change.
  const locks = { chat_api_key: setBy.chat_base_url, ...setBy };
  for (const field of settingsSchema.keyof().options) {
    const variable = locks[field];
    if (variable && change[field]) {
      throw new StudioError("invalid", `${field} comes from the environment while ${variable} is set.`);
    }
  }
}

export async function currentSettings({ database, environment }: Studio): Promise<SettingsView> {
  return viewSettings(environment, await readSettings(database));
}

/** The settings that would be in force after the change. Nothing is stored. */
export async function proposedSettings(
  { database, environment }: Studio,
  change: SettingsChange,
): Promise<Settings> {
  const proposed = withChange(await readSettings(database), change);
  refuseLocked(environment, proposed, change);
  return effectiveSettings(environment, proposed);
}

/** Stores the change and puts it to work at once. */
export async function changeSettings(
  studio: Studio,
  change: SettingsChange,
  actor: string,
): Promise<SettingsView> {
  const { database, environment, models } = studio;
  await testEmbeddingsServer(models.settings, await proposedSettings(studio, change));
  // Another change may have been saved during the test.
  const next = withChange(await readSettings(database), change);
  await saveSettings(database, next, actor);
  await models.apply(effectiveSettings(environment, next));
  return viewSettings(environment, next);
}
