import { EventSourceParserStream } from "eventsource-parser/stream";
import { onTestFinished } from "vitest";
import type { Conversation } from "@/db/conversation-store";
import type { Trace } from "@/lib/domain/trace";
import type { PlaygroundEvent } from "@/lib/playground/play-turn";
import { refuse, type Script, startScriptedServer } from "./scripted-server";
import { testStudio } from "./test-studio";

/** The example studio, with a chat model if there are scripts: one a request, and the last for all the rest. */
export async function testPlayground(script?: Script | Script[], selector: "local" | "model" = "local") {
  const { studio, request } = await testStudio();
  const scripts = [script ?? []].flat();
  let asked = 0;
  const server = await startScriptedServer(
    () => scripts[asked++] ?? scripts.at(-1) ?? refuse(500, "No model was expected."),
  );
  onTestFinished(() => server.close());
  if (script) {
    const chat = { chat_base_url: server.baseUrl, chat_model: "scripted", selector };
    await studio.models.apply({ ...studio.models.settings, ...chat });
  }

  function conversation(id: string) {
    const path = `/conversations/${id}`;
    const read = async (): Promise<Conversation> => (await request("GET", path)).json();

    /** Starts a turn. `until` reads its stream up to an event of the given type, or to its end. */
    async function begin(text: string, after_turn = 0, fields = {}) {
      const response = await request("POST", `${path}/turns`, {
        text,
        after_turn,
        service_id: "coach",
        ...fields,
      });
      const reader = response.body
        ?.pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .getReader();
      const events: PlaygroundEvent[] = [];
      async function until(type?: PlaygroundEvent["type"]) {
        for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
          events.push(JSON.parse(next.value.data));
          if (events.at(-1)?.type === type) break;
        }
        return events;
      }
      return { until, leave: () => reader?.cancel() };
    }

    const say = async (...turn: Parameters<typeof begin>) => (await begin(...turn)).until();
    const start = (plan: object) => request("POST", path, { service_id: "coach", ...plan });

    /** Starts the conversation from a plan, and plays its whole script. */
    async function play(plan: object) {
      const { turns, script }: Conversation = await (await start(plan)).json();
      for (const index of script.keys()) await say("", turns.length + index, { speaker: "script" });
      return read();
    }

    const trace = async (turn: number): Promise<Trace> =>
      (await request("GET", `${path}/turns/${turn}/trace`)).json();
    return { begin, say, start, play, read, trace };
  }

  const list = async () => (await (await request("GET", "/conversations")).json()).data;
  return { studio, server, request, list, conversation, ...conversation("talk") };
}
