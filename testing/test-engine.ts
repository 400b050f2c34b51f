import { beforeAll, onTestFinished } from "vitest";
import type { z } from "zod";
import { behaviorSchema } from "@/lib/domain/behavior";
import type { Continuity } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { serviceSchema } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Trace } from "@/lib/domain/trace";
import { runTurn, type Similarity, type TurnDependencies, type TurnInput } from "@/lib/engine";
import { createChatModel } from "@/lib/models/chat/create-chat-model";
import { startScriptedServer } from "./scripted-server";
import { sharedEmbedder } from "./shared-embedder";

export type BehaviorFields = Partial<z.input<typeof behaviorSchema>>;
export type ServiceFields = Partial<z.input<typeof serviceSchema>>;

const SERVICE = "main";

export const SAFEGUARD = { tags: { category: "safety" } } satisfies BehaviorFields;
export const CRITICAL_OVERRIDE = {
  stop: 1,
  tags: { category: "safety", priority: "critical" },
} satisfies BehaviorFields;

/** A behavior on the service `main`. Its name is also its id. */
export function behavior(name: string, triggers: string[], fields: BehaviorFields = {}) {
  const content = behaviorSchema.parse({
    name,
    conversation_triggers: triggers,
    action: { instruction: `Follow the ${name} procedure.` },
    applied_to_services: [SERVICE],
    ...fields,
  });
  return { id: name, version: 1, content };
}

/** The service `main`, unless `fields` names another. Its name is also its id. */
export function service(fields: ServiceFields = {}) {
  const content = serviceSchema.parse({ name: SERVICE, ...fields });
  return { id: content.name, version: 1, content };
}

export function pairRule(winner: string, loser: string) {
  return { id: `${winner} before ${loser}`, version: 1, content: pairRuleSchema.parse({ winner, loser }) };
}

export function snapshotOf(behaviors: Snapshot["behaviors"], rest: Partial<Snapshot> = {}): Snapshot {
  return { services: [service()], pair_rules: [], behaviors, ...rest };
}

export interface TalkOptions
  extends Partial<Pick<TurnInput, "serviceId" | "userModel" | "explain">>,
    Partial<TurnDependencies> {}

interface TurnOptions extends Pick<TurnInput, "signals"> {
  /** What the agent said just before. */
  agent?: string;
}

/** Starts a conversation with the snapshot's first service. Each call of the result runs one user turn. */
export function startTalk(similarity: Similarity, snapshot: Snapshot, options: TalkOptions = {}) {
  const { serviceId = snapshot.services[0]?.id ?? SERVICE, userModel, explain, ...dependencies } = options;
  const messages: Message[] = [];
  let continuity: Continuity | undefined;
  return async (text: string, { agent, signals }: TurnOptions = {}) => {
    if (agent) messages.push({ role: "assistant", text: agent });
    messages.push({ role: "user", text });
    const trace = await runTurn(
      { snapshot, serviceId, messages: [...messages], userModel, signals, continuity, explain },
      { similarity, now: () => performance.now(), ...dependencies },
    );
    // Callers store continuity as JSON.
    continuity = JSON.parse(JSON.stringify(trace.end.continuity));
    return trace;
  };
}

/** The engine on the real embedder. Call it once, at the top of a test file. */
export function testEngine() {
  const worker = sharedEmbedder();
  beforeAll(() => worker.ready());
  const talk = (snapshot: Snapshot, options?: TalkOptions) => startTalk(worker.turns, snapshot, options);
  return {
    similarity: worker.turns,
    talk,
    /** One message, in a conversation of its own. */
    ask: (snapshot: Snapshot, text: string, options?: TalkOptions) => talk(snapshot, options)(text),
  };
}

/** The real chat adapter on a scripted server, which is closed when the calling test ends. */
export async function scriptedChat(handle: Parameters<typeof startScriptedServer>[0], timeoutMs = 60_000) {
  const server = await startScriptedServer(handle);
  onTestFinished(() => server.close());
  const model = createChatModel({ baseUrl: server.baseUrl, model: "scripted", timeoutMs });
  return { model, requests: server.requests };
}

/** Winner first. */
export function selected(trace: Trace) {
  return trace.selection.selected.map(({ name }) => name);
}

export function candidate(trace: Trace, name: string) {
  return trace.candidates.pool.find((entry) => entry.behavior.name === name);
}

export function verdict(trace: Trace, name: string) {
  return trace.selection.verdicts.find((entry) => entry.behavior.name === name);
}

export function unsure(trace: Trace) {
  return trace.selection.verdicts.flatMap(({ outcome, behavior }) =>
    outcome === "unsure" ? [behavior.name] : [],
  );
}
