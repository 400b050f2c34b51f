import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { addPerson } from "@/db/account-store";
import { listEscalations } from "@/db/escalation-store";
import { behaviorStore } from "@/db/version-store";
import { actorOfPerson, createKey } from "@/lib/accounts/keys";
import { listen } from "@/lib/cli/listen";
import { readEnvironment } from "@/lib/config/environment";
import { createApp } from "@/lib/http/app";
import { publishChange } from "@/lib/shipping/releases/publish";
import { submitChange } from "@/lib/shipping/review/submit";
import { createStudio, loadExample } from "@/lib/studio/create-studio";
import { signingKey } from "@/lib/studio/hosting/signing-key";

export interface BenchStudio {
  url: string;
  key: string;
  signer: string;
  /** Rewords one merge, and ships it through the gate. */
  publish(): Promise<void>;
  goDown(): void;
  comeBack(): Promise<void>;
  /** The conversation and turn of each escalation in the inbox. */
  escalated(): Promise<string[]>;
  close(): Promise<void>;
}

/** The studio's HTTP app on the example, without its screens. */
export async function startStudio(): Promise<BenchStudio> {
  const studio = await createStudio(":memory:", readEnvironment({}));
  const { database } = studio;
  await loadExample(studio);
  const owner = await addPerson(
    database,
    { email: "admin@example.com", name: "Admin", role: "admin" },
    "bench",
  );
  const actor = actorOfPerson(owner);
  const app = createApp(async () => studio);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const goDown = (): void => server.close().closeAllConnections();
  const url = await listen(server, "127.0.0.1", 0);
  return {
    url,
    key: await createKey(database, { name: "replicas", role: "runtime", owner }, actor.name),
    signer: (await signingKey(database)).signer,
    async publish(): Promise<void> {
      const merge = (await studio.workspace()).behaviors.find(({ id }) => id === "hydration");
      if (!merge) throw new Error("The example has no behavior hydration.");
      const { id, version, content } = merge;
      const edit = {
        id,
        baseVersion: version,
        author: actor.name,
        content: { ...content, description: "Water." },
      };
      await behaviorStore.save(database, edit);
      const change = await submitChange(
        studio,
        { title: "Reword", description: "", items: [{ kind: "behaviors", id }] },
        actor,
      );
      await publishChange(studio, change, { note: "" }, actor);
    },
    goDown,
    comeBack: async () => void (await listen(server, "127.0.0.1", Number(new URL(url).port))),
    async escalated(): Promise<string[]> {
      const { data: entries } = await listEscalations(database, { folder: "waiting", limit: 1_000_000 });
      return entries.map(({ conversation_id, turn }) => `${conversation_id} ${turn}`);
    },
    async close(): Promise<void> {
      goDown();
      await studio.close();
    },
  };
}
