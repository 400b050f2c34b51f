import { existsSync } from "node:fs";
import path from "node:path";
import { env, pipeline } from "@huggingface/transformers";
import { cacheFolder } from "@/lib/config/paths";
import { messageOf } from "@/lib/domain/errors";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import type { EmbedderStatus } from "../embedder";
import { downloadRecipe, type Recipe, readRecipe } from "./model-recipe";
import { runsOf } from "./padding";
import { NO_SPINNING } from "./products";

/** One more run of the model takes about as long as this many more tokens. */
const TOKENS_WORTH_A_RUN = 8;

function loadFailure(model: string, error: unknown): Error {
  const cause = messageOf(error).replace(/\.$/, "");
  const advice = path.isAbsolute(model)
    ? "The folder needs config.json, tokenizer.json, tokenizer_config.json and onnx/model.onnx."
    : "Check the model's name and that this machine can reach huggingface.co, then try again. " +
      "With no network, copy the model's folder here and set STUDIO_EMBEDDING_MODEL to its full path.";
  return new Error(`The embedding model ${model} could not be loaded (${cause}). ${advice}`);
}

/** The default model has no recipe to download, and any other that is on disk still starts with no network. */
async function loadRecipe(model: string, folder: string, onDisk: boolean): Promise<Recipe> {
  if (!path.isAbsolute(model) && model !== DEFAULT_EMBEDDING_MODEL) {
    await downloadRecipe(`${env.remoteHost}${model}/resolve/main`, folder).catch((error: unknown) => {
      if (!onDisk) throw error;
    });
  }
  return readRecipe(folder);
}

/** Downloads the model on first use. */
export async function loadLocalEmbedder(
  model: string,
  report: (status: EmbedderStatus) => void,
): Promise<(texts: readonly string[]) => Promise<Float32Array[]>> {
  env.cacheDir = path.join(cacheFolder(), "models");
  const folder = path.resolve(env.cacheDir, model);
  // Progress is also reported for files that are only read from disk.
  const onDisk = existsSync(path.join(folder, "onnx", "model.onnx"));
  const fail = (error: unknown): never => {
    throw loadFailure(model, error);
  };
  const { pooling, prefix } = await loadRecipe(model, folder, onDisk).catch(fail);
  let reportedPercent = -1;
  const extract = await pipeline("feature-extraction", model, {
    // Under quantization a text's vector depends on the rest of its batch, so scores would differ between runs.
    dtype: "fp32",
    session_options: NO_SPINNING,
    progress_callback(progress): void {
      if (progress.status !== "progress_total" || Math.floor(progress.progress) === reportedPercent) return;
      reportedPercent = Math.floor(progress.progress);
      const { loaded: done, total } = progress;
      report(done < total && !onDisk ? { state: "downloading", done, total } : { state: "loading" });
    },
  }).catch(fail);

  const tokensIn = (text: string): number => extract.tokenizer.encode(text).length;
  // A padded text's last token would be padding.
  const mostPadding = pooling === "last_token" ? 0 : TOKENS_WORTH_A_RUN;
  return async (texts) => {
    const prompts = texts.map((text) => prefix + text);
    const vectors = new Map<string, Float32Array>();
    for (const run of runsOf(prompts, tokensIn, mostPadding)) {
      const values = Float32Array.from((await extract(run, { pooling, normalize: true })).data, Number);
      const width = values.length / run.length;
      for (const [row, text] of run.entries())
        vectors.set(text, values.slice(row * width, (row + 1) * width));
    }
    return prompts.flatMap((text) => vectors.get(text) ?? []);
  };
}
