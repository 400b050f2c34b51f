import { StudioError } from "@/lib/domain/errors";
import type { PinnedModels } from "@/lib/domain/release";
import type { ChatModel } from "@/lib/engine/ports";
import { chatModelFor, type Models } from "@/lib/studio/models";

/**
 * The chat model that a release selects with, at the address that the settings give. Throws `unavailable` if the
 * studio lacks either of the pinned models.
 */
export function pinnedSelector(
  { settings, chat }: Models,
  { embedding, selector }: PinnedModels,
): ChatModel | undefined {
  if (embedding !== settings.embedding_model) {
    const message = `The release pins the embedder ${embedding}, but the settings name ${settings.embedding_model}. Publish that change of model, or set it back.`;
    throw new StudioError("unavailable", message);
  }
  if (selector === null) return undefined;
  if (selector === settings.chat_model) return chat;
  if (!chat && settings.chat_base_url === "") {
    const message = `The release selects with ${selector}, but no chat model is connected. Connect it, or publish the change to the local selector.`;
    throw new StudioError("unavailable", message);
  }
  return chatModelFor({ ...settings, chat_model: selector });
}
