import { StudioError } from "@/lib/domain/errors";
import type { LiveService } from "@/lib/domain/live-service";
import { EarlyReply, type ReplyCall } from "@/lib/engine/light";
import { RelayError, type Relayed, relay } from "@/lib/models/chat/relay";
import type { Upstream } from "@/lib/runtime/host";
import type { Traffic } from "@/lib/runtime/traffic";
import { type ChatRequest, hasHostedTools, jsonSchemaOf, textOf } from "./chat-request";
import { type Caller, type ChatPlan, decideChatTurn } from "./chat-turn";
import { asJson } from "./guard-json";
import { GuardedReply, mustAnswer } from "./guard-reply";
import { releaseHeaders, turnHeaders } from "./headers";
import { kindOfReply } from "./reasoning-filter";
import { type Reply, respond, type Writer } from "./respond";
import { studioField } from "./studio-field";
import { applyTurn, barredTools } from "./upstream-request";

const NO_UPSTREAM =
  "No model is set to write replies. Connect a chat model in Settings, or set STUDIO_CHAT_MODEL and OPENAI_BASE_URL.";
const NO_USAGE = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

type Parts = Pick<Reply, "parts" | "headers" | "studio">;

async function* askUpstream(
  upstream: Upstream | undefined,
  { studio: _studio, ...request }: ChatRequest,
  signal: AbortSignal,
  isUrgent = false,
): AsyncGenerator<Relayed, void> {
  if (!upstream) {
    const error = { message: NO_UPSTREAM, code: "no_upstream" };
    throw new RelayError("unreachable", { status: 424, error, retryAfter: null });
  }
  try {
    yield* relay(upstream, request, signal, isUrgent);
  } catch (error) {
    // Some servers ignore the newer name of this field, and OpenAI's reasoning models refuse the older.
    const { max_tokens, ...rest } = request;
    const refusal = error instanceof RelayError ? error.refusal : undefined;
    if (!max_tokens || refusal?.status !== 400 || !refusal.error.message.includes("max_completion_tokens"))
      throw error;
    const renamed = { ...rest, max_completion_tokens: max_tokens };
    yield* relay(upstream, renamed, signal, isUrgent);
  }
}

async function* fixedParts(words: string, request: ChatRequest): AsyncGenerator<Relayed, void> {
  const { stream, stream_options, n } = request;
  const schema = jsonSchemaOf(request);
  const { text, refusal = null } = schema ? asJson(words, schema) : { text: words };
  const choices = (fields: object): Relayed["choices"] =>
    Array.from({ length: n ?? 1 }, (_, index) => ({ index, logprobs: null, ...fields }));
  const said = { role: "assistant", content: text || null, refusal };
  if (!stream) return yield { choices: choices({ message: said, finish_reason: "stop" }), usage: NO_USAGE };
  yield { choices: choices({ delta: said, finish_reason: null }) };
  yield { choices: choices({ delta: {}, finish_reason: "stop" }) };
  if (stream_options?.include_usage) yield { choices: [], usage: NO_USAGE };
}

async function* ending(parts: Reply["parts"], onEnd: () => void): Reply["parts"] {
  try {
    yield* parts;
  } finally {
    onEnd();
  }
}

function writtenIn({ choices }: Relayed): string {
  const texts = choices.flatMap(({ message, delta }) => {
    const said = message ?? delta;
    const calls = said?.tool_calls?.flatMap((call) => [call.function?.name, call.function?.arguments]);
    return [said?.content, said?.reasoning_content, ...(calls ?? [])];
  });
  return texts.join("");
}

async function applied(
  traffic: Traffic,
  live: LiveService,
  request: ChatRequest,
  caller: Caller,
): Promise<Parts> {
  const service = live.service.content;
  const upstream = traffic.host.upstream(live);
  function callUnder(plan: ChatPlan): ReplyCall<Relayed> {
    const sent = applyTurn(request, service, plan, barredTools(service, plan));
    const isUrgent = mustAnswer(plan.trace);
    return {
      request: [sent, isUrgent],
      input: () => sent.messages.map(textOf).join("") + (sent.tools ? JSON.stringify(sent.tools) : ""),
      open: (signal) => askUpstream(upstream, sent, signal, isUrgent),
    };
  }
  const early = new EarlyReply({ textOf: writtenIn, now: () => performance.now(), signal: caller.signal });
  const onGuess = hasHostedTools(request) ? undefined : (guess: ChatPlan) => early.start(callUnder(guess));
  const turn = await decideChatTurn(traffic, live, request, caller, onGuess).catch((error: unknown) => {
    early.cancel();
    throw error;
  });
  const { fixed_reply } = turn.trace.application;
  const studio = studioField(turn.trace);
  if (fixed_reply) {
    early.cancel();
    turn.finish(turn.trace.reply && { ...turn.trace.reply, ...early.report() });
    return { parts: fixedParts(fixed_reply.text, request), headers: () => turnHeaders(live, turn), studio };
  }
  const barred = barredTools(service, turn);
  const openingTag = traffic.openingTags.memo(kindOfReply(upstream, request));
  const reply = new GuardedReply(request, turn.trace, barred, openingTag, upstream?.model ?? null);
  const answer = early.settle(callUnder(turn));
  const parts = ending(reply.follow(answer), () => {
    if (reply.callsTools) turn.keepOpen();
    // The user does not wait for this: the reply, or its error, is theirs already.
    if (reply.failure && !caller.signal.aborted) turn.escalateFailure(reply.hasThrown).catch(traffic.onError);
    turn.finish({ ...reply.outcome(), ...early.report() });
  });
  return { parts, headers: () => turnHeaders(live, turn, reply), studio };
}

/** The request goes upstream as it came. */
function passedOn(traffic: Traffic, live: LiveService, request: ChatRequest, { signal }: Caller): Parts {
  const headers = releaseHeaders(live);
  if (live.service.content.live.shadow) headers.set("x-studio-shadow", "true");
  return { parts: askUpstream(traffic.host.upstream(live), request, signal), headers: () => headers };
}

/** The request does not wait for the turn or hear of its failure. */
function shadowed(traffic: Traffic, live: LiveService, request: ChatRequest, caller: Caller): Parts {
  const unhurried = { ...caller, signal: new AbortController().signal };
  decideChatTurn(traffic, live, request, unhurried)
    .then((turn) => {
      if (request.tools?.length) turn.keepOpen();
      turn.finish();
    })
    .catch(traffic.onError);
  return passedOn(traffic, live, request, caller);
}

/** One chat request: decide the turn, ask upstream under it, and hold the reply to it. */
export async function completeChat(
  traffic: Traffic,
  live: LiveService,
  request: ChatRequest,
  { signal: left, ...given }: Caller,
  writer: Writer,
): Promise<Response> {
  const leave = traffic.replies.enter({ share: given.id });
  const stop = new AbortController();
  const caller = { ...given, signal: stop.signal };
  const cancel = (): void =>
    stop.abort(new StudioError("invalid", "The caller left before the reply ended."));
  if (left.aborted) cancel();
  left.addEventListener("abort", cancel);
  try {
    const asTurn = live.service.content.live.shadow ? shadowed : applied;
    const reply = await (request.studio?.passive ? passedOn : asTurn)(traffic, live, request, caller);
    const parts = ending(reply.parts, leave);
    // Nobody will pull the rest, so it is ended here, which records the turn and frees its place.
    stop.signal.addEventListener("abort", () => void parts.return().catch(traffic.onError));
    return await respond({ ...reply, parts, cancel, isStream: request.stream === true, writer });
  } catch (error) {
    leave();
    throw error;
  }
}
