import { z } from "zod";
import type { EmbedderStatus } from "@/lib/models/embedder";
import { isEmbedderSwapped } from "@/lib/models/pinned-models";
import { stateOf } from "@/lib/workspace/jobs";
import { createRouter, route } from "../route";

export interface ModelStatus {
  embedder: EmbedderStatus;
  /** The id that thresholds are set for. */
  embedding_model: string;
  /** The live release was tested with another embedder, so its turns are degraded. */
  is_embedder_swapped: boolean;
  chat_model: string | null;
  selector: "local" | "model";
}

export const workspaceRoutes = createRouter()
  .get(
    "/workspace",
    route("read", {}, ({ studio }) => studio.workspace()),
  )
  .get(
    "/jobs/:job",
    route("read", { params: z.object({ job: z.string() }) }, ({ studio, actor, params }) =>
      stateOf({ studio, actor }, params.job),
    ),
  )
  // Which models run, and whether the embedder is ready.
  .get(
    "/status",
    route("read", {}, async ({ studio }) => {
      const { models } = studio;
      const live = await studio.live();
      const status: ModelStatus = {
        embedder: models.similarity.status(),
        embedding_model: models.similarity.turns.modelId,
        is_embedder_swapped: live !== undefined && isEmbedderSwapped(models, live.models),
        chat_model: models.chat?.name ?? null,
        selector: models.turnDependencies().selectorModel ? "model" : "local",
      };
      return status;
    }),
  );
