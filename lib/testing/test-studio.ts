import { onTestFinished } from "vitest";
import { readEnvironment } from "@/lib/config/environment";
import { createApp } from "@/lib/http/app";
import { createStudio, loadExample } from "@/lib/studio/studio";

/** A studio in memory, with the real embedder, closed when the calling test ends. */
export async function testStudio({ example = true, variables = {} } = {}) {
  const studio = await createStudio(":memory:", readEnvironment(variables));
  onTestFinished(() => studio.close());
  if (example) await loadExample(studio);
  const app = createApp(async () => studio);
  const request = async (method: string, path: string, body?: unknown) =>
    app.request(`/api/studio${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  return { studio, app, request };
}
