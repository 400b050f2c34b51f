import type { LiveService } from "@/lib/domain/live-service";
import { type BehaviorRef, unsureIn } from "@/lib/domain/trace";
import type { ChatTurn } from "./chat-turn";
import { CONTINUITY_HEADER, LONGEST_TOKEN } from "./continuity-token";
import type { GuardedReply } from "./guard-reply";

export function releaseHeaders({ release }: LiveService): Headers {
  return new Headers({ "x-studio-release": String(release.number), "x-studio-release-hash": release.hash });
}

/** Percent-encoded, since a header holds only ASCII and the list is split at commas. */
function listOf(texts: readonly string[]): string {
  return texts.map((text) => encodeURIComponent(text.toWellFormed())).join(",");
}

/** Too long a header fails the whole response, so only the body is sure to hold every fact. */
function factList(facts: readonly string[], room: number): string {
  const sent: string[] = [];
  for (const fact of facts) if (listOf([...sent, fact]).length <= room) sent.push(fact);
  return listOf(sent);
}

function nameList(behaviors: readonly BehaviorRef[]): string {
  return listOf(behaviors.map(({ name }) => name));
}

export function turnHeaders(
  live: LiveService,
  { id, trace, token }: ChatTurn,
  reply?: GuardedReply,
): Headers {
  const { selected, mode, degraded } = trace.selection;
  const headers = releaseHeaders(live);
  headers.set("x-studio-turn", id);
  headers.set("x-studio-behaviors", nameList(selected));
  const unsure = nameList(unsureIn(trace.selection));
  if (unsure) headers.set("x-studio-unsure", unsure);
  if (mode) headers.set("x-studio-mode", mode);
  if (degraded) headers.set("x-studio-degraded", degraded.cause);
  const tried = trace.application.escalations.flatMap(({ delivered }) => delivered ?? []);
  if (tried.length > 0)
    headers.set("x-studio-escalation", tried.every(Boolean) ? "delivered" : "undelivered");
  if (trace.rebuilt) headers.set("x-studio-rebuilt", "true");
  if (reply?.failure) headers.set("x-studio-upstream-failure", reply.failure.cause);
  if (token) headers.set(CONTINUITY_HEADER, token);
  const facts = factList(trace.end.remember ?? [], LONGEST_TOKEN - (token?.length ?? 0));
  if (facts) headers.set("x-studio-remember", facts);
  return headers;
}
