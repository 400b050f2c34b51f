// Usage: npm run bench -- first-word
// Times the first word of a reply on the example, against a stand-in for the chat model that has set delays.
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import OpenAI from "openai";
import { median } from "simple-statistics";
import { addPerson } from "@/db/account-store";
import { seedWorkspace } from "@/db/workspace-store";
import { createKey } from "@/lib/accounts/keys";
import { listen } from "@/lib/cli/listen";
import { readEnvironment } from "@/lib/config/environment";
import { packagePath } from "@/lib/config/paths";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { createApp } from "@/lib/http/app";
import { playTurn, turnRequestSchema } from "@/lib/playground/play-turn";
import { publishSample } from "@/lib/shipping/releases/publish";
import { createStudio } from "@/lib/studio/create-studio";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { selectByName } from "@/testing/scripted-selector";
import { startScriptedServer, stream } from "@/testing/scripted-server";
import { printTable } from "./support/table";

const ROUNDS = 7;
const MESSAGE = "How much water should I drink each day?";
const LOCAL_CHOICE = "hydration";
const DELAYS = [
  { judge: 800, reply: 500 },
  { judge: 500, reply: 500 },
  { judge: 500, reply: 800 },
];

const standIn = { judge: 0, reply: 0, agrees: true };
const upstream = await startScriptedServer(async (request) => {
  await sleep(request.body.stream ? standIn.reply : standIn.judge);
  if (request.body.stream) return stream(["About ", "two litres."]);
  return selectByName(request, (name) => standIn.agrees && name === LOCAL_CHOICE);
});

/** Runs one turn, and calls `onWord` for each piece of the reply. */
type Surface = (onWord: () => void) => Promise<unknown>;

async function startStudio(reply_early: boolean) {
  const studio = await createStudio(":memory:", readEnvironment({}));
  const { database, models } = studio;
  const example = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
  const services = example.services.map(({ content, ...item }) => ({
    ...item,
    content: { ...content, live: { ...content.live, reply_early } },
  }));
  await seedWorkspace(database, { ...example, services }, "example");
  await publishSample(studio, "example");
  await models.apply({ ...models.settings, chat_base_url: upstream.baseUrl, chat_model: "stand-in" });
  // The stand-in could not pass the gate, so the release selects with it by this shortcut.
  const host = studioHost(studio);
  const own = host.dependencies.bind(host);
  host.dependencies = (...given) => ({ ...own(...given), selectorModel: models.chat });

  const owner = await addPerson(
    database,
    { email: "admin@example.com", name: "Admin", role: "admin" },
    "bench",
  );
  const apiKey = await createKey(database, { name: "bench", role: "runtime", owner }, "bench");
  const server = createServer(
    getRequestListener(createApp(async () => studio).fetch, { overrideGlobalObjects: false }),
  );
  const client = new OpenAI({ baseURL: `${await listen(server, "127.0.0.1", 0)}/v1`, apiKey });
  const asked = () => ({ model: "coach", stream: true, user: crypto.randomUUID() }) as const;
  const surfaces: Record<string, Surface> = {
    async Chat(onWord) {
      const chunks = await client.chat.completions.create({
        ...asked(),
        messages: [{ role: "user", content: MESSAGE }],
      });
      for await (const { choices } of chunks) if (choices[0]?.delta.content) onWord();
    },
    async Responses(onWord) {
      const events = await client.responses.create({ ...asked(), input: MESSAGE });
      for await (const { type } of events) if (type === "response.output_text.delta") onWord();
    },
    Playground: (onWord) =>
      playTurn(
        studio,
        crypto.randomUUID(),
        turnRequestSchema.parse({ text: MESSAGE, after_turn: 0, service_id: "coach" }),
        {
          name: "Admin",
          left: new AbortController().signal,
          onEvent: ({ type }) => type === "reply_delta" && onWord(),
        },
      ),
  };
  return {
    surfaces,
    async close() {
      server.close().closeAllConnections();
      await studio.close();
    },
  };
}

async function firstWordMs(surface: Surface | undefined, agrees: boolean): Promise<number> {
  standIn.agrees = agrees;
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const words: number[] = [];
    const start = performance.now();
    await surface?.(() => words.push(performance.now() - start));
    if (words[0] === undefined) throw new Error("The reply had no words.");
    times.push(words[0]);
  }
  return median(times);
}

const [plain, early] = [await startStudio(false), await startStudio(true)];
const rows: string[][] = [];
for (const name of Object.keys(early.surfaces)) {
  for (const delays of name === "Chat" ? DELAYS : DELAYS.slice(0, 1)) {
    Object.assign(standIn, delays);
    const times = [
      await firstWordMs(plain.surfaces[name], true),
      await firstWordMs(early.surfaces[name], true),
      await firstWordMs(early.surfaces[name], false),
    ];
    const slower = Math.max(delays.judge, delays.reply);
    const cells = times.map((ms) => `${Math.round(ms)} ms, ${(ms / slower).toFixed(2)}x`);
    rows.push([name, `${delays.judge}; ${delays.reply} ms`, ...cells]);
  }
}
printTable(
  ["Surface", "Selector; first word", "Setting off", "On, selectors agree", "On, they differ"],
  rows,
);
await Promise.all([plain.close(), early.close(), upstream.close()]);
