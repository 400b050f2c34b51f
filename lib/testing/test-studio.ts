import { onTestFinished } from "vitest";
import { actorOf, type Role } from "@/lib/auth/permissions";
import { readEnvironment } from "@/lib/config/environment";
import { createApp } from "@/lib/http/app";
import { startSimilarity } from "@/lib/models/start-similarity";
import { createStudio, loadExample } from "@/lib/studio/studio";

/** A studio in memory, with the real embedder, closed when the calling test ends. */
export async function testStudio({ example = true, variables = {}, startEmbedder = startSimilarity } = {}) {
  const studio = await createStudio(":memory:", readEnvironment(variables), startEmbedder);
  onTestFinished(() => studio.close());
  if (example) await loadExample(studio);
  const app = createApp(async () => studio);
  const request = async (method: string, path: string, body?: unknown) =>
    app.request(`/api/studio${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  /** Another person. The path starts at the server's root. */
  const signIn = async (role: Role, email = `${role}@example.com`) => {
    const theirs = createApp(async () => studio, actorOf(email, role));
    return async (method: string, path: string, body?: unknown) =>
      theirs.request(path, {
        method,
        headers: { "content-type": "application/json" },
        body: body === undefined ? undefined : JSON.stringify(body),
      });
  };
  return { studio, app, request, signIn };
}
