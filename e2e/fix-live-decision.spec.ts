import type { Page } from "@playwright/test";
import { answer, type ScriptedServer, startScriptedServer } from "@/testing/scripted-server";
import { button, region, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

test.use({ example: false, viewport: { width: 1440, height: 900 } });

const TRIGGERS = {
  parking: ["Where can I leave my car?", "Is there a garage?"],
  towels: ["We need more towels", "Please bring fresh linen"],
};
const MISSED = "My ticket was swallowed by the barrier machine";
const BATCH_MISS = "I am dripping wet after my shower";
const UNMATCHED = "Do you keep a telescope for stargazing?";

let server: ScriptedServer | undefined;
test.afterEach(() => server?.close());

async function post(page: Page, path: string, data: object) {
  const response = await page.request.post(path, { data });
  await expect(response).toBeOK();
  return response.json();
}

async function goLive(page: Page) {
  const save = (path: string, content: object) =>
    post(page, `/api/studio/items/${path}/versions`, { content, base_version: 0 });
  await save("services/hotel", {
    name: "Hotel",
    identity: "You are a hotel's front desk.",
    live: { keep_text: true },
  });
  for (const [name, conversation_triggers] of Object.entries(TRIGGERS)) {
    await save(`behaviors/${name}`, {
      ...{
        name,
        conversation_triggers,
        applied_to_services: ["hotel"],
        action: { instruction: "Help them." },
      },
      tags: { category: "experience", domain: "stay", priority: "medium" },
    });
  }
  const drafts = [
    { kind: "services", id: "hotel" },
    ...Object.keys(TRIGGERS).map((id) => ({ kind: "behaviors", id })),
  ];
  const { number } = await post(page, "/api/studio/changes", { title: "First", items: drafts });
  const change = `/api/studio/changes/${number}`;
  const { items } = await (await page.request.get(change)).json();
  await post(page, `${change}/verdicts`, { decision: "approved", reason: "It is harmless.", items });
  await post(page, `${change}/publication`, {});
}

test("a wrong live decision is fixed where it is found, and a chat model helps with another", async ({
  page,
}) => {
  const dialog = page.getByRole("dialog").last();
  await goLive(page);
  const turn = {
    service: "hotel",
    user_model: { loyalty_level: "gold" },
    messages: [{ role: "user", text: MISSED }],
  };
  await post(page, "/api/v1/turns", turn);

  await test.step("the decision offers a fix, and is kept as a test", async () => {
    const recorded = async () => (await page.request.get("/api/studio/insights/decisions?limit=50")).text();
    await expect.poll(recorded).toContain(MISSED);
    await page.goto("/decisions");
    await button(page, MISSED).click();
    await button(page, "Fix or keep as a test").click();
    await dialog.getByLabel("Should apply").selectOption("parking");
    const offer = dialog.getByRole("region", { name: "Add as a trigger to parking" });
    await expect(offer.getByRole("button", { name: "Apply" })).toBeDisabled();
    await offer.getByRole("checkbox", { name: "Copy 1 real message" }).check();
    await offer.getByRole("button", { name: "Apply" }).click();
    await expect(offer).toContainText("Saved to the drafts");
    await button(page, "Keep as a test").click();
    await expect(button(page, "Keep 1 test")).toBeDisabled();
    await dialog.getByRole("checkbox", { name: "Copy 1 real message into the tests" }).check();
    await expect(dialog.getByRole("list", { name: "Known of the user" })).toContainText("gold");
    const added = page.waitForRequest("**/tests/hotel/add");
    await button(page, "Keep 1 test").click();
    await expect(page.getByText("Added 1 test to From live traffic")).toBeVisible();
    expect((await added).postDataJSON().tests[0].user_model).toEqual({});
  });

  await test.step("a condition offers the user fields that traffic has", async () => {
    await page.goto("/behaviors/parking");
    await expect(page.getByRole("list", { name: "Triggers list" })).toContainText(MISSED);
    await button(page, "Add…").click();
    await page.getByRole("menuitem", { name: /^Conditions/ }).click();
    await page.getByLabel("What to test").selectOption("user");
    await expect(region(page, "Conditions").locator("option[value=loyalty_level]")).toBeAttached();
    await button(page, "Discard").click();
  });

  await test.step("only a field that traffic lacks is a finding", async () => {
    const rules = ["loyalty_level", "membership"].map((field) => ({ on: "user", field, values: ["gold"] }));
    const content = { name: "lounge", applied_to_services: ["hotel"], conditions: { rules } };
    expect(await post(page, "/api/studio/findings/drafts/lounge", { content })).toContainEqual(
      expect.objectContaining({ check: "unknown-user-field", quotes: ["membership"] }),
    );
  });

  await test.step("a batch's miss is fixed under its label, and kept as a test", async () => {
    const turns = [
      { role: "user", text: "Good evening" },
      { role: "assistant", text: "How can I help?" },
      { role: "user", text: BATCH_MISS, behavior: "towels" },
    ];
    const batch = {
      file: "guests.jsonl",
      service_id: "hotel",
      against: "drafts",
      conversations: [{ id: "a", turns }],
    };
    await page.goto(`/batches/${(await post(page, "/api/studio/batches", batch)).number}`);
    await button(page, "Fix").click();
    await expect(dialog.getByRole("region", { name: "Add as a trigger to towels" })).toBeVisible();
    await button(page, "Done").click();
    await button(page, "Keep these as tests").click();
    await dialog.getByRole("checkbox", { name: "Copy 3 real messages into the tests" }).check();
    await button(page, "Keep 1 test").click();
    await expect(page.getByText("Added 1 test to From runs")).toBeVisible();
  });

  await test.step("the test's earlier messages can be reworded and removed", async () => {
    await page.goto("/tests");
    const row = page.getByRole("row", { name: BATCH_MISS });
    await row.getByRole("button", { name: "Edit" }).click();
    await textbox(page, "1. The user said").fill("Good morning");
    await textbox(page, "2. The agent said").fill("");
    await button(page, "Save").click();
    await expect(row).toContainText("after 1 message");
    await row.getByRole("button", { name: "Edit" }).click();
    await expect(textbox(page, "1. The user said")).toHaveValue("Good morning");
  });

  await test.step("Improve keeps only those of the chat model's phrases that help", async () => {
    const messages = ["Is there a telescope to look at the stars?", "What is the capital of Peru?"];
    server = await startScriptedServer(() => answer({ messages }));
    const data = { chat_base_url: server.baseUrl, chat_model: "scripted" };
    await expect(await page.request.patch("/api/studio/settings", { data })).toBeOK();
    await post(page, "/api/studio/tests/hotel/add", {
      set: "Mine",
      tests: [{ text: UNMATCHED, expected: "towels" }],
    });
    await page.goto("/tests");
    await button(page, "Improve").click();
    await button(page, "Ask the chat model for more").click();
    const written = dialog.getByRole("region").filter({ hasText: "By the chat model" });
    await expect(written).toContainText(messages[0]);
    await expect(written).not.toContainText(messages[1]);
    expect(JSON.stringify(server.requests)).not.toContain(UNMATCHED);
    await written.getByRole("button", { name: "Apply" }).click();
    await expect(written).toContainText("Saved to the drafts");
    const newTests = region(page, "New tests").getByRole("listitem");
    await newTests.filter({ hasText: messages[1] }).first().getByRole("button", { name: "Add" }).click();
    await expect(newTests.filter({ hasText: "Added" })).toHaveCount(1);
    await button(page, "Done").click();
    await expect(page.getByRole("row", { name: UNMATCHED })).toContainText("Right");
    await expect(page.getByRole("row", { name: messages[1] })).toContainText("Model-labelled");
    await expect(page.getByRole("row", { name: "Model-labelled" })).toHaveCount(1);
  });

  await test.step("a widened pair has its trigger grid in view", async () => {
    await page.goto("/overlap?service=hotel&a=parking&b=towels");
    await button(page, "Widen").click();
    await expect(page.getByLabel("Trigger by trigger")).toBeInViewport({ ratio: 0.99 });
  });
});
