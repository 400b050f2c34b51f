import { cached, perObject } from "@/lib/domain/cache";
import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import type { ChatModel } from "@/lib/engine";
import type { Models } from "@/lib/models/models";
import { namedSelector } from "@/lib/models/pinned-models";
import type { Host } from "./host";
import { embedderProblem, pinnedSimilarity } from "./pinned-similarity";

export function refuseMissingEmbedder({ settings }: Models, { release, models }: LiveService): void {
  if (models.embedding === settings.embedding_model) return;
  const message = `Release ${release.number} was tested with the embedder ${models.embedding}, but this runtime has ${settings.embedding_model}. Set STUDIO_EMBEDDING_MODEL to the release's.`;
  throw new StudioError("unavailable", message);
}

/** The part of a host that comes from its model settings. */
export function liveModels(models: Models): Pick<Host, "dependencies" | "embedderProblem" | "upstream"> {
  const selectorsUnder = perObject(() => new Map<string, ChatModel | undefined>());
  return {
    dependencies(live, share = "") {
      // A chat model remembers what its server refuses, so each is kept for as long as the settings are.
      const selectorModel = cached(selectorsUnder(models.settings), JSON.stringify(live.models), () =>
        namedSelector(models, live.models),
      );
      const similarity = pinnedSimilarity(models.similarity, live.models, share);
      return { ...models.turnDependencies(), similarity, selectorModel };
    },
    embedderProblem: (live) => embedderProblem(models.similarity, live.models),
    upstream({ service }) {
      const { chat_base_url, chat_api_key, chat_model, timeout_seconds } = models.settings;
      const model = service.content.live.reply_model || chat_model;
      // A service's model alone must not send conversations to a provider that nobody set up.
      if (!model || !(chat_model || chat_base_url || chat_api_key)) return undefined;
      return { baseUrl: chat_base_url, apiKey: chat_api_key, model, timeoutMs: timeout_seconds * 1000 };
    },
  };
}
