import { fileURLToPath } from "node:url";
import { describeRequestProblems, fieldProblems, StudioError } from "@/lib/domain/errors";
import type { ReleaseRef } from "@/lib/domain/live-service";
import { settingsSchema } from "@/lib/domain/settings";
import { liveServiceOf, unpinnedWarning, verifyBundle } from "@/lib/formats/signed-bundle";
import { Models } from "@/lib/models/models";
import { startSimilarity } from "@/lib/models/start-similarity";
import { answerTurn } from "./answer-turn";
import { readBundleFile } from "./bundle-file";
import { canEscalate } from "./can-escalate";
import { findService } from "./find-service";
import type { LiveEscalation, LiveTurn } from "./host";
import { liveModels } from "./live-models";
import type { TurnHost } from "./live-turn";
import { RunningRelease } from "./running-release";
import { sideFor } from "./split";
import { type TurnRequest, type TurnResult, turnRequestSchema } from "./turn-contract";

export type { Continuity } from "@/lib/domain/continuity";
export type { Message, Signals } from "@/lib/domain/conversation";
export type { Trace } from "@/lib/domain/trace";
export { guardReply, ReplyGuard } from "@/lib/engine/light";
export type { LiveEscalation, LiveTurn, TurnRequest, TurnResult };

export interface RuntimeOptions {
  /** The signer's key, from the studio's Connect page. By default, `STUDIO_BUNDLE_KEY`. */
  signer?: string;
  /** The server of the chat model, for a release that selects with one. By default, the `OPENAI_` variables. */
  chat?: { baseUrl?: string; apiKey?: string; timeoutSeconds?: number };
  /** The server of the release's embedder, if that does not run in this process. */
  embeddings?: { baseUrl: string; apiKey?: string };
  /** Resolve to true once a person has been told. Without it, the agent is told that nobody has been reached. */
  deliver?: (escalation: LiveEscalation) => Promise<boolean>;
  /** Gets each turn. It must return at once. */
  record?: (turn: LiveTurn) => void;
}

export interface Runtime {
  service: { id: string; name: string };
  /** During a rollout, the older one. Each turn names its own. */
  release: ReleaseRef;
  runTurn(request: TurnRequest): Promise<TurnResult>;
  /** Stops the embedding thread, which would otherwise keep the process alive. */
  close(): Promise<void>;
}

/** The build puts the worker beside this file. */
const WORKER_FILE = fileURLToPath(new URL("./worker.js", import.meta.url));

const NO_DELIVER =
  "This bundle can escalate, but loadRuntime was given no deliver function, so its escalations reach nobody. Pass one that tells a person.";

/** Loads a bundle, from a path or as parsed JSON. Throws for a draft, an altered file or another signer. */
export async function loadRuntime(source: string | object, options: RuntimeOptions = {}): Promise<Runtime> {
  const { env } = process;
  const { signer = env.STUDIO_BUNDLE_KEY, embeddings, deliver, record } = options;
  const chat = options.chat ?? { baseUrl: env.OPENAI_BASE_URL, apiKey: env.OPENAI_API_KEY };
  const signers = signer?.split(/[\s,]+/).filter(Boolean) ?? [];
  const bundle =
    typeof source === "string"
      ? await readBundleFile(source, signers)
      : verifyBundle(source, "The bundle", signers);
  if (signers.length === 0) process.emitWarning(unpinnedWarning(bundle), "BehaviorStudioWarning");

  const settings = settingsSchema.parse({
    chat_base_url: chat.baseUrl,
    chat_api_key: chat.apiKey,
    chat_model: chat.baseUrl || chat.apiKey ? (bundle.models.selector ?? "") : "",
    timeout_seconds: options.chat?.timeoutSeconds,
    embedding_model: bundle.models.embedding,
    embedding_base_url: embeddings?.baseUrl,
    embedding_api_key: embeddings?.apiKey,
  });
  const models = new Models(settings, (config) => startSimilarity(config, WORKER_FILE));
  const running = new RunningRelease(models);
  try {
    await models.similarity.ready();
    await running.swap([liveServiceOf(bundle)]);
  } catch (error) {
    await models.similarity.close();
    throw error;
  }
  const live = findService(running.services, bundle.service.id);
  if (!deliver && canEscalate(live)) process.emitWarning(NO_DELIVER, "BehaviorStudioWarning");
  const host: TurnHost = {
    ...liveModels(models),
    deliver: async (escalation) => (await deliver?.(escalation)) === true,
    record: (turn) => record?.(turn),
  };

  return {
    service: { id: live.service.id, name: live.service.content.name },
    release: live.release,
    async runTurn(request): Promise<TurnResult> {
      const parsed = turnRequestSchema.safeParse(request);
      if (parsed.success)
        return answerTurn(host, sideFor(live, parsed.data), parsed.data, { source: "library" });
      throw new StudioError("invalid", describeRequestProblems(fieldProblems(parsed.error)));
    },
    close: () => models.similarity.close(),
  };
}
