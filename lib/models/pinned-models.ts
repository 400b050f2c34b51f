import { isSameEmbedder } from "@/lib/domain/embedder-fingerprint";
import { StudioError } from "@/lib/domain/errors";
import type { PinnedModels } from "@/lib/domain/release";
import type { ChatModel } from "@/lib/engine";
import { chatModelFor, type Models } from "./models";

export function swappedEmbedder({ embedding }: PinnedModels, name: string): StudioError {
  const message =
    name === embedding
      ? `The embedder ${name} is another model than the one that the release was tested with under that name. Put that one back, or publish the change of model.`
      : `The release pins the embedder ${embedding}, but the settings name ${name}. Publish that change of model, or set it back.`;
  return new StudioError("unavailable", message);
}

/** Whether the studio has another embedder than the pinned one, by name or by what it computes. */
export function isEmbedderSwapped({ settings }: Models, pinned: PinnedModels): boolean {
  const isSame = isSameEmbedder(pinned.embedding_fingerprint ?? "", settings.embedding_fingerprint);
  return pinned.embedding !== settings.embedding_model || !isSame;
}

/** Any selector can be asked for by name, once a chat model's server is connected. */
export function isSelectorMissing({ settings, chat }: Models, { selector }: PinnedModels): boolean {
  return selector !== null && !chat && settings.chat_base_url === "";
}

/** For all but live turns. Throws `unavailable` if the studio lacks either of the pinned models. */
export function pinnedSelector(models: Models, pinned: PinnedModels): ChatModel | undefined {
  if (isEmbedderSwapped(models, pinned)) throw swappedEmbedder(pinned, models.settings.embedding_model);
  return namedSelector(models, pinned);
}

/** The chat model that a release selects with, at the settings' address. Throws `unavailable` if there is none. */
export function namedSelector(models: Models, pinned: PinnedModels): ChatModel | undefined {
  const { settings, chat } = models;
  const { selector } = pinned;
  if (selector === null) return undefined;
  if (selector === settings.chat_model) return chat;
  if (isSelectorMissing(models, pinned)) {
    const message = `The release selects with ${selector}, but no chat model is connected. Connect it, or publish the change to the local selector.`;
    throw new StudioError("unavailable", message);
  }
  return chatModelFor({ ...settings, chat_model: selector });
}
