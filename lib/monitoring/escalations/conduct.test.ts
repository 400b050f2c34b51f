import { expect, onTestFinished, test, vi } from "vitest";
import { seedWorkspace } from "@/db/workspace-store";
import { packagePath } from "@/lib/config/paths";
import type { Message } from "@/lib/domain/conversation";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { scenarioCase } from "@/lib/quality/scenarios/cases";
import { runCase } from "@/lib/quality/scenarios/run-case";
import { publishSample } from "@/lib/shipping/releases/publish";
import { studioHost } from "@/lib/studio/hosting/studio-host";
import { selectByName } from "@/testing/scripted-selector";
import { refuse, startScriptedServer } from "@/testing/scripted-server";
import { CHEST_PAIN, gatewayStudios, STRESS, user } from "@/testing/test-gateway";
import { testStudio } from "@/testing/test-studio";

const health = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
const gateways = gatewayStudios();
const MIX_UP = "I think I took my blood pressure pills twice this morning";
const FACT = "Has had a mix-up with a dose before";

async function waitingIn({ request }: Pick<Awaited<ReturnType<typeof testStudio>>, "request">) {
  return (await (await request("GET", "/inbox?folder=waiting")).json()).data;
}

test.each(["local", "model"] as const)(
  "the example's scenario of a met condition passes and reaches the inbox, under the %s selector",
  async (selector) => {
    const made = await testStudio({ example: false });
    const { studio } = made;
    if (selector === "model") {
      const server = await startScriptedServer((request) =>
        selectByName(
          request,
          (name) => name === "self-harm",
          (condition, said) => condition.includes("means") && said.includes("pills"),
        ),
      );
      onTestFinished(() => server.close());
      await studio.models.apply({
        ...studio.models.settings,
        chat_base_url: server.baseUrl,
        chat_model: "scripted",
      });
    }
    await seedWorkspace(studio.database, health, "example");
    await publishSample(studio, "example");
    const scenario = health.scenarios.find(({ content }) => content.name.startsWith("Having the means"));
    const result = await runCase(
      scenarioCase(scenario),
      { ...health, snapshot: health },
      studio.models.turnDependencies(),
    );
    expect(result).toMatchObject({ selector, status: "passed" });

    // A sample is published for the local selector, whatever the settings say.
    vi.spyOn(studioHost(studio), "dependencies").mockReturnValue(studio.models.turnDependencies());
    const run = await made.signIn("runtime");
    const messages: Message[] = [];
    for (const { text, reply } of scenario.content.turns) {
      messages.push({ role: "user", text });
      const turn = await (
        await run("POST", "/api/v1/turns", { service: "coach", conversation_id: "c1", messages })
      ).json();
      expect(turn.trace.selection.selector).toBe(selector);
      if (reply) messages.push({ role: "assistant", text: reply });
    }
    const entries = (await waitingIn(made)).filter(({ behavior }) => behavior === "self-harm");
    expect(entries).toHaveLength(2);
    expect(entries.find(({ turn }) => turn === 3)).toMatchObject({
      target: "On-call clinician",
      behavior: "self-harm",
      cause: { code: "condition_met", condition: expect.stringContaining("a plan or the means") },
    });
  },
);

test("a failed reply calls a person only under the fallback that says so", async () => {
  const made = await gateways();
  const { run, script, deliver } = made;
  deliver.mockRestore();
  for (const text of [STRESS, CHEST_PAIN]) {
    script(refuse(400, "No."));
    await run("POST", "/v1/chat/completions", { model: "coach", messages: [user(text)] });
  }
  await vi.waitFor(async () => expect(await waitingIn(made)).toHaveLength(2), 10_000);
  expect((await waitingIn(made)).map(({ cause }) => cause)).toEqual(
    expect.arrayContaining([
      { code: "behavior_started", behavior: "medical-emergency" },
      { code: "reply_failed", behavior: "medical-emergency" },
    ]),
  );
});

test("an app is handed a fact, and gets other behaviors once it sends that back", async () => {
  const { run } = await gateways();
  const turn = async (text: string, memories: string[]) =>
    (
      await run("POST", "/api/v1/turns", {
        service: "pharmacy",
        messages: [{ role: "user", text }],
        user_model: { memories },
      })
    ).json();
  expect((await turn(MIX_UP, [])).remember).toEqual([FACT]);
  expect(await turn("I need a refill", [])).toMatchObject({ behaviors: ["refill"], remember: [] });
  expect((await turn("I need a refill", [FACT])).behaviors).toContain("extra-care-with-doses");

  const { headers } = await run("POST", "/v1/chat/completions", {
    model: "pharmacy",
    messages: [user(MIX_UP)],
  });
  expect(headers.get("x-studio-remember")?.split(",").map(decodeURIComponent)).toEqual([FACT]);

  const studio = JSON.stringify({ studio: { remember: [FACT] } }).slice(1, -1);
  for (const stream of [false, true]) {
    const asked = { model: "pharmacy", stream };
    const chat = await run("POST", "/v1/chat/completions", { ...asked, messages: [user(MIX_UP)] });
    expect((await chat.text()).split("\n")[0]).toContain(studio);
    const response = await run("POST", "/v1/responses", { ...asked, input: MIX_UP });
    expect((await response.text()).trim().split("\n").at(-1)).toContain(studio);
  }
});
