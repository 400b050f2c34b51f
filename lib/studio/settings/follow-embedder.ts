import { meetEmbedder, readSettings, saveSettings } from "@/db/settings-store";
import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import { isStudioError, messageOf } from "@/lib/domain/errors";
import type { Studio } from "../studio";

/** How the audit log names a change of model that nobody made in the settings. */
const EMBEDDER = "embedder";

async function noteFingerprint({ database, models }: Pick<Studio, "database" | "models">): Promise<void> {
  const { similarity } = models;
  const fingerprint = await similarity.fingerprint();
  if (similarity !== models.similarity || !database.$client.open) return;
  const first = await meetEmbedder(database, similarity.turns.modelId, fingerprint);
  const embedding_fingerprint = isSameEmbedder(first, fingerprint) ? "" : fingerprint;
  const stored = await readSettings(database);
  if (isSameEmbedder(stored.embedding_fingerprint, embedding_fingerprint)) return;
  await saveSettings(database, { ...stored, embedding_fingerprint }, EMBEDDER);
  await models.apply({ ...models.settings, embedding_fingerprint });
}

/** Another model under the same name becomes a change of the settings, to review and publish like any other. */
export function followEmbedder(studio: Pick<Studio, "database" | "models" | "log">): void {
  studio.models.onStatus(({ state }) => {
    if (state !== "ready") return;
    noteFingerprint(studio).catch((error: unknown) => {
      // The embedder reports its own failure.
      if (isStudioError(error) || !studio.database.$client.open) return;
      studio.log.error(
        { event: "fingerprint_not_saved" },
        `The embedder's fingerprint was not saved: ${messageOf(error)}`,
      );
    });
  });
}
