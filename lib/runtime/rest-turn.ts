import type { z } from "zod";
import type { LiveService } from "@/lib/domain/live-service";
import { turnClaim } from "./admission";
import { answerPassive, answerTurn } from "./answer-turn";
import { recall } from "./continuity/recall";
import type { LiveInput } from "./live-turn";
import type { Traffic } from "./traffic";
import { inOwnWords, type PassiveResult, type TurnResult, type turnRequestSchema } from "./turn-contract";

/** A caller who names the conversation and sends no continuity gets what this host has kept of it. */
export async function restTurn(
  traffic: Traffic,
  live: LiveService,
  { passive, ...request }: z.infer<typeof turnRequestSchema> & { passive?: boolean },
  origin: Pick<LiveInput, "signal" | "parent"> & { caller: string },
): Promise<TurnResult | PassiveResult> {
  if (passive) return answerPassive(live, request);
  const { messages, signals, continuity, conversation_id, user_text } = request;
  const speaker = { service: live.service.id, caller: origin.caller, conversation_id, user_text, signals };
  const kept = conversation_id && !continuity ? await recall(traffic, speaker, messages) : undefined;
  const from = continuity ? messages.length - 1 : (kept?.known.from ?? 0);
  const claim = turnClaim(origin.caller, { messages: inOwnWords(messages, user_text), signals }, from);
  const result = await traffic.turns.run(claim, () =>
    answerTurn(traffic.host, live, request, { ...origin, source: "rest", share: claim.share }, kept?.known),
  );
  await kept?.keep({ id: result.id, joined: 1, after: result.continuity, isFromWords: false });
  return result;
}
