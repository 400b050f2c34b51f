import type { z } from "zod";
import type { State } from "@/lib/domain/graph";
import type { LiveService } from "@/lib/domain/live-service";
import type { UserModel } from "@/lib/domain/persona";
import type { Service } from "@/lib/domain/service";
import { questionIn, type Trace, unsureIn } from "@/lib/domain/trace";
import { withRecalledOnly } from "@/lib/engine";
import { composePrompt, confirmationFor, isOffered, joinPrompt, resolveTurnPolicy } from "@/lib/engine/light";
import { decideTurn, type LiveInput, type TurnHost } from "./live-turn";
import { inOwnWords, type PassiveResult, type TurnResult, type turnRequestSchema } from "./turn-contract";

type Instructions = Omit<TurnResult, "id" | "release" | "shadow" | "trace" | "continuity">;
type Request = z.infer<typeof turnRequestSchema>;

function described(tools: Service["tools"]): TurnResult["tools"] {
  return tools.map(({ name, description }) => ({ name, description }));
}

function applied(service: Service, { selection, application, end }: Trace): Instructions {
  const offered = application.tools.filter(isOffered).map(({ name }) => name);
  return {
    behaviors: selection.selected.map(({ name }) => name),
    unsure: unsureIn(selection).map(({ name }) => name),
    question: questionIn(application),
    remember: end.remember ?? [],
    mode: selection.mode,
    prompt: application.prompt,
    tools: described(service.tools.filter(({ name }) => offered.includes(name))),
    turn_policy: application.turn_policy,
    fixed_reply: application.fixed_reply?.text ?? null,
    checks: application.checks,
  };
}

function unapplied(
  service: Service,
  userModel: UserModel,
  state?: State,
  confirmed: string[] = [],
): Instructions {
  const tools = service.tools
    .filter(({ name, offered_by_default }) => offered_by_default || state?.tools.includes(name))
    .filter((tool) => !confirmationFor(tool, service.conduct) || confirmed.includes(tool.name));
  return {
    behaviors: [],
    unsure: [],
    question: null,
    remember: [],
    mode: null,
    prompt: joinPrompt(composePrompt({ service, state, userModel, applied: [] })),
    tools: described(tools),
    turn_policy: resolveTurnPolicy(service, state, []),
    fixed_reply: null,
    checks: { required_wording: [], forbidden_content: [] },
  };
}

function shadowed(
  service: Service,
  { candidates, application, end }: Trace,
  userModel: UserModel = {},
): Instructions {
  const state = service.graph.states.find(({ name }) => name === end.continuity.state);
  const confirmed = application.tools
    .filter(({ confirmation }) => confirmation?.given)
    .map(({ name }) => name);
  return unapplied(service, withRecalledOnly(userModel, candidates.memories), state, confirmed);
}

/** The service with no behavior applied, for a request that is not a turn. */
export function answerPassive({ service, release }: LiveService, request: Request): PassiveResult {
  const { content } = service;
  return {
    id: crypto.randomUUID(),
    release,
    shadow: content.live.shadow,
    ...unapplied(content, request.user_model ?? {}),
    trace: null,
    continuity: request.continuity ?? null,
  };
}

/** A turn for a caller who writes the reply: the REST route's and the library's. */
export async function answerTurn(
  host: TurnHost,
  live: LiveService,
  { continuity, user_text, ...request }: Request,
  origin: Pick<LiveInput, "source" | "signal" | "parent" | "caller" | "share">,
  kept: LiveInput["known"] = { from: 0 },
): Promise<TurnResult> {
  const known = continuity ? { from: request.messages.length - 1, continuity } : kept;
  const messages = inOwnWords(request.messages, user_text);
  const { id, trace, finish } = await decideTurn(host, live, { ...request, ...origin, messages, known });
  finish();
  const service = live.service.content;
  const { shadow } = service.live;
  const instructions = shadow ? shadowed(service, trace, request.user_model) : applied(service, trace);
  return { id, release: live.release, shadow, ...instructions, trace, continuity: trace.end.continuity };
}
