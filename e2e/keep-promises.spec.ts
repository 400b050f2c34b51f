import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { launchStudio } from "../scripts/launch-studio.js";
import { button, textbox } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, signInAs, test } from "./support/studio";

async function send(page: Page, route: string, data?: object) {
  const response = await page.request.fetch(`/api/studio${route}`, { method: data ? "POST" : "GET", data });
  await expect(response).toBeOK();
  return response.json();
}

async function edit(page: Page, item: string, change: (content) => object) {
  const [{ version, content }] = await send(page, `/items/${item}/versions`);
  await send(page, `/items/${item}/versions`, {
    base_version: version,
    content: { ...content, ...change(content) },
  });
}

test.describe("east of Greenwich", () => {
  test.use({ timezoneId: "Pacific/Kiritimati" });

  test("a second reviewer sees all that differs from live, and approves once", async ({ page }) => {
    const card = page.getByRole("article", { name: "medical-emergency" });
    await signInAs(page, "designer");
    await edit(page, "behaviors/medical-emergency", ({ action }) => ({
      action: { ...action, instruction: `${action.instruction} Then wait.` },
    }));
    const items = [{ kind: "behaviors", id: "medical-emergency" }];
    const change = await send(page, "/changes", { title: "Reword", items });
    await signInAs(page, "reviewer");
    const verdict = { decision: "changes_requested", reason: "Name an owner.", items: change.items };
    await send(page, `/changes/${change.number}/verdicts`, verdict);
    await signInAs(page, "designer");
    await edit(page, "behaviors/medical-emergency", () => ({ owner: "Night team" }));

    await signInAs(page, "admin");
    await page.route("**/api/studio/workspace", (route) => route.abort());
    await page.goto(`/changes/${change.number}`);
    await expect(card).toContainText("asked for changes to its v2: “Name an owner.”");
    await expect(card.getByRole("list", { name: "Fields" })).toContainText("Then wait.");
    await page.unrouteAll();
    await button(page, "Approve…").click();
    await page.getByRole("dialog").getByRole("textbox").fill("Fine.");
    await button(page, "Approve").dblclick();
    await expect(page.getByRole("dialog")).toBeHidden();

    const { data: entries } = await send(page, "/audit?action=approved");
    expect(entries).toHaveLength(1);
    const day = new Date(entries[0].at).toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" });
    const asked = page.waitForRequest(/api\/studio\/audit/);
    await page.goto(`/audit?from=${day}&to=${day}`);
    expect(new URL((await asked).url()).searchParams.get("from")).toBe(
      new Date(`${day}T00:00+14:00`).toISOString(),
    );
    const rows = page.getByRole("table", { name: "Audit log" }).locator("tbody tr");
    await expect(rows.first()).toContainText(
      await page.evaluate((at) => new Date(at).toLocaleTimeString([], { timeStyle: "short" }), entries[0].at),
    );
    await rows.filter({ hasText: "Reword" }).getByRole("button").click();
    await expect(page.getByRole("region", { name: "After" })).toContainText(/Items\s*medical-emergency/);
  });
});

test("a branch is made once, and does not end an override unasked", async ({ page }) => {
  const { turn, take, saved, summary } = playgroundOf(page);
  await page.goto("/playground");
  await take(1, "I have a sharp pain in my chest and it's spreading to my arm");
  await button(page, "End medical-emergency").click();
  await expect(page.getByText("ends with your next message")).toBeVisible();
  await take(2, "Just tell me a recipe");
  await turn(2).getByRole("button", { name: "Edit and branch" }).click();
  await expect(page.getByRole("checkbox", { name: /end medical-emergency on turn 2/ })).not.toBeChecked();
  await button(page, "Branch").dblclick();
  await expect(page.getByText("Branch of")).toBeVisible();
  await saved(2);
  await expect(summary).toContainText(/Turn 2.*medical-emergency/);
  expect((await send(page, "/conversations")).data.filter(({ origin }) => origin)).toHaveLength(1);
});

test("a change of role asks first, names the keys, and keeps production running", async ({ page }) => {
  const { key } = await send(page, "/keys", { name: "gateway", role: "runtime" });
  await send(page, "/keys", { name: "importer", role: "designer" });
  const dialog = page.getByRole("dialog");
  const roleOf = (name: string) => page.getByRole("combobox", { name: new RegExp(`^Role of ${name}`) });
  await page.goto("/settings/people");
  await roleOf("reviewer").selectOption("admin");
  await button(page, "Change role").click();
  await expect(roleOf("admin")).toBeEnabled();

  await roleOf("admin").press("ArrowDown");
  await dialog.getByRole("combobox", { name: "Role" }).selectOption("viewer");
  await expect(dialog).toContainText("The API key “importer” will do only what a viewer can.");
  await expect(dialog.getByRole("checkbox", { name: /“gateway”/ })).toBeChecked();
  await button(page, "Change role").click();
  await expect(page.getByText("has the role Viewer")).toBeVisible();
  await signInAs(page, "admin");

  const data = {
    service: "coach",
    conversation_id: "c1",
    messages: [{ role: "user", text: "I have a sharp pain in my chest" }],
  };
  await expect(
    await page.request.post("/api/v1/turns", { headers: { authorization: `Bearer ${key}` }, data }),
  ).toBeOK();
  await page.goto("/decisions?conversation_id=c1&service_id=coach");
  await button(page, "Delete conversation").click();
  await expect(dialog.getByRole("list", { name: "What is deleted" })).toContainText("coach: 1 turn");
});

test("after an upgrade, the studio says how the live safety suite did", async ({ context }) => {
  const dataFolder = await mkdtemp(path.join(tmpdir(), "behavior-studio-"));
  const stored = await readFile("testing/compatibility/fixtures/0.1.0/studio.db.gz");
  await writeFile(path.join(dataFolder, "studio.db"), gunzipSync(stored));
  const studio = await launchStudio("bin/behavior-studio.js", { dataFolder });
  try {
    const page = await context.newPage();
    await page.request.post(`${studio.url}/api/studio/sample/sign-in`, { data: { role: "viewer" } });
    await page.goto(`${studio.url}/releases/1`);
    await expect(
      page.getByText(/safety suite of release 1 ran again|release 1 fails its safety suite/),
    ).toBeVisible();
  } finally {
    await studio.stop();
    await rm(dataFolder, { recursive: true });
  }
});

test("a real conversation is kept from viewers, and copied only as far as it is ticked", async ({ page }) => {
  await signInAs(page, "designer");
  await edit(page, "services/coach", ({ live }) => ({ live: { ...live, keep_text: true } }));
  const items = [{ kind: "services", id: "coach" }];
  const change = await send(page, "/changes", { title: "Keep text", items });
  await signInAs(page, "admin");
  await send(page, `/changes/${change.number}/verdicts`, {
    decision: "approved",
    reason: "Users consent.",
    items: change.items,
  });
  await send(page, `/changes/${change.number}/publication`, {});
  const text = "I live in Zanzibar";
  const messages = [
    { role: "user", text: "My name is Amina" },
    { role: "assistant", text: "Hello, Amina" },
    { role: "user", text },
  ];
  const known = {
    user_model: { surname: "Juma" },
    signals: { variables: { room: "B12" }, sub_task: "Visa" },
  };
  const data = { service: "coach", conversation_id: "c1", messages, ...known };
  await expect(await page.request.post("/api/v1/turns", { data })).toBeOK();

  await page.goto("/decisions");
  await button(page, text).click();
  await button(page, "Open in playground").click();
  const { turn, saved } = playgroundOf(page);
  const dialog = page.getByRole("dialog");
  const lines = (name: string) => dialog.getByRole("list", { name }).getByRole("listitem");
  await saved(2);

  async function saveScenario(name: string, withFields: boolean) {
    await turn(2).getByRole("button", { name: "Save as scenario" }).click();
    await expect(lines("Real messages")).toContainText(messages.map((message) => message.text));
    await expect(lines("Known of the user")).toContainText(["Juma", "B12", "Visa"]);
    await expect(textbox(page, "Name")).toHaveValue("");
    await textbox(page, "Name").fill(name);
    await expect(button(page, "Save scenario")).toBeDisabled();
    await dialog.getByRole("checkbox", { name: "Copy 3 real messages into the scenario" }).check();
    if (withFields) await dialog.getByRole("checkbox", { name: "Also copy what is known" }).check();
    await button(page, "Save scenario").click();
    await expect(dialog).toBeHidden();
    const { scenarios } = await send(page, "/workspace");
    return scenarios.find(({ content }) => content.name === name).content;
  }
  const bare = await saveScenario("Words alone", false);
  expect(bare.turns).toMatchObject([{ text: "My name is Amina", reply: "Hello, Amina" }, { text }]);
  expect(JSON.stringify(bare)).not.toMatch(/Juma|B12|Visa/);
  expect(await saveScenario("With fields", true)).toMatchObject({
    user_model: known.user_model,
    turns: [{}, { signals: known.signals }],
  });

  await signInAs(page, "viewer");
  await page.reload();
  await expect(page.getByText("which a viewer cannot read")).toBeVisible();
  await expect(page.getByText(text)).toBeHidden();
});
