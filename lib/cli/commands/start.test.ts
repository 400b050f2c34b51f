import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "@/lib/config/paths";
import { statusOver } from "@/testing/raw-request";
import { scratchFolder, startCli } from "@/testing/run-cli";
import { listen } from "../listen";

test("refuses a port that is not a number", async () => {
  const { code, stderr } = await startCli(scratchFolder(), ["start"], { PORT: "eighty" }).finished;
  expect({ code, stderr }).toEqual({ code: 2, stderr: "PORT must be a whole number from 0 to 65535.\n" });
});

// `npm test` builds the app first; `npm run test:unit` does not.
describe.runIf(existsSync(packagePath(".next", "BUILD_ID")))("with the app built", () => {
  test.each(["SIGINT", "SIGTERM"] as const)("serves, and stops cleanly on %s", async (signal) => {
    const { child, output, finished } = startCli(scratchFolder(), ["start", "--example"], { PORT: "0" });
    const [url] = await vi.waitUntil(() => output.stdout.match(/http:\S+/), { timeout: 60_000 });
    expect((await fetch(`${url}/api/health`)).status).toBe(200);
    child.kill(signal);
    expect((await finished).code).toBe(0);
  });

  test("refuses one-click sign-in through a proxy that shows only by its HTTP/1.0", async () => {
    const { output } = startCli(scratchFolder(), ["start", "--example"], { PORT: "0" });
    const [url] = await vi.waitUntil(() => output.stdout.match(/http:\S+/), { timeout: 60_000 });
    const signIn = (version) => statusOver(version, `${url}/api/studio/sample/sign-in`, { role: "admin" });
    expect([await signIn("1.0"), await signIn("1.1")]).toEqual([403, 200]);
  }, 120_000);

  test("says that the port is busy", async () => {
    const server = createServer();
    onTestFinished(() => void server.close());
    const { port } = new URL(await listen(server, "127.0.0.1", 0));
    const { code, stderr } = await startCli(scratchFolder(), ["start"], { PORT: port }).finished;
    expect(code).toBe(1);
    expect(stderr).toContain(`Port ${port} is in use.`);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("says that the data folder cannot be used", async () => {
    const { code, stderr } = await startCli(scratchFolder({ data: "a file" }), ["start"], { PORT: "0" })
      .finished;
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Cannot use the data folder .*STUDIO_DATA_DIR.*\n$/);
  });
});
