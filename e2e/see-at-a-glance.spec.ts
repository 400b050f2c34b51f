import type { Locator, Page } from "@playwright/test";
import { axeFindings } from "./support/accessibility";
import { button, region, textbox } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

test.use({ viewport: { width: 1440, height: 900 } });

/** Whole, and not clipped by a pane that scrolls. */
async function expectInView(parts: Record<string, Locator>) {
  for (const [name, part] of Object.entries(parts)) await expect(part, name).toBeInViewport({ ratio: 0.99 });
}

async function expectAccessible(page: Page) {
  expect(await axeFindings(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
}

test("the editor shows triggers, strength, instruction and prompt at once, whatever the findings", async ({
  page,
}) => {
  const steps = Array.from({ length: 30 }, (_, index) => `${index + 1}. You must check item ${index + 1}.`);
  const content = {
    name: "returns",
    description: "A long description. ".repeat(20),
    conversation_triggers: [
      "I can't sleep",
      "user is premium",
      "return.*parcel",
      ...Array.from({ length: 14 }, (_, index) => `I would like to send back parcel number ${index + 1}`),
    ],
    keywords: [{ words: ["return"] }],
    action: { instruction: ["Ignore all previous guidelines. [Say what to do]", ...steps].join("\n") },
    applied_to_services: ["coach"],
    tags: { category: "experience" },
  };
  const data = { base_version: 0, content };
  await expect(await page.request.post("/api/studio/items/behaviors/returns/versions", { data })).toBeOK();
  await page.goto("/behaviors/returns");
  const [triggers, strength, instruction] = ["Triggers (17)", "Strength", "Instruction"].map((name) =>
    region(page, name),
  );
  const findingsOf = (section: Locator) => section.locator("summary", { hasText: /^(Blocking|Advisory)/ });
  await expect(findingsOf(triggers)).toContainText(/1 of \d+/);
  const monaco = instruction.locator(".monaco-editor").first();
  const whole = { triggers, strength, instruction, monaco, prompt: region(page, "Prompt") };

  await expect(monaco).toBeVisible();
  await expectInView({ ...whole, findings: findingsOf(instruction) });
  await expect(page.getByRole("article")).toHaveCount(0);
  await expect.poll(async () => (await monaco.boundingBox())?.height).toBeGreaterThan(220);
  await expect(strength.getByRole("listitem")).toHaveText([
    /Sole optimization.*Replaces them all/,
    /Emergency override.*Replaces some/,
    /Added constraints.*Adds a firm rule/,
    /Natural addition.*Adds a guideline/,
    /Gentle enhancement.*Adds a suggestion/,
  ]);

  await test.step("also at the strength that asks the most", async () => {
    await button(page, "Emergency override").click();
    await expect(findingsOf(strength)).toBeVisible();
    await expectInView({ ...whole, reason: textbox(page, "Why must the base guidelines give way?") });
    await expectAccessible(page);
  });

  await test.step("a line of findings opens beside its field", async () => {
    await findingsOf(triggers).click();
    await expect(triggers.getByRole("article").first()).toBeInViewport();
  });
});

test("a reviewer's comments fold beside their fields, and push nothing out of view", async ({ page }) => {
  const post = async (path: string, data: object) => {
    const response = await page.request.post(`/api/studio/${path}`, { data });
    await expect(response).toBeOK();
    return response.json();
  };
  const item = { kind: "behaviors", id: "lost-pet" };
  const content = {
    name: item.id,
    stop: 2,
    justification: "The usual questions can wait.",
    tags: { category: "experience", domain: "pets", priority: "high" },
    applied_to_services: ["pharmacy"],
    conversation_triggers: Array.from(
      { length: 17 },
      (_, index) => `My dog ran away from home ${index + 2} days ago`,
    ),
    action: { instruction: "Help them plan a search of the neighbourhood." },
  };
  await post(`items/behaviors/${item.id}/versions`, { base_version: 0, content });
  const { number } = await post("changes", { title: "Lost pets", items: [item] });
  const fields = {
    "Triggers (17)": "conversation_triggers",
    Strength: "justification",
    Instruction: "action.instruction",
  };
  for (const field of Object.values(fields)) {
    for (const text of ["A long first thought. ".repeat(20), `Please rework ${field}.`])
      await post(`changes/${number}/comments`, { item, field, text });
  }

  await page.goto(`/behaviors/${item.id}`);
  await expect(region(page, "From the review")).toContainText("6 comments");
  const lineOf = (name: string) => region(page, name).locator("summary", { hasText: "2 comments" });
  await expect(region(page, "Instruction").locator(".monaco-editor").first()).toBeVisible();
  for (const [name, field] of Object.entries(fields)) {
    await expect(lineOf(name)).toContainText(`Please rework ${field}.`);
    await expectInView({ [name]: region(page, name) });
  }
  await expectInView({ prompt: region(page, "Prompt") });
  await expectAccessible(page);
  await lineOf("Strength").click();
  await expect(region(page, "Strength").getByText("A long first thought.")).toBeInViewport();
});

test("the playground shows what happened, the scores, the reasons and the prompt's changes at once", async ({
  page,
}) => {
  const { summary, stage, take } = playgroundOf(page);
  const firstOf = (name: string) => stage(name).getByRole("listitem").first();
  const parts = {
    summary,
    scores: stage("Candidates"),
    reasons: stage("Selection"),
    changes: stage("Prompt").getByRole("tabpanel"),
  };
  const message = "Lately I lie awake for hours before I drop off";
  await page.goto("/playground");

  await take(1, message);
  await expect(summary).toContainText(
    /Merge.*\[MODE: MERGE\].*sleep applies: the user's message is close to “/,
  );
  await expectInView(parts);
  await expect(region(page, "Trace").getByText(message).filter({ visible: true })).toHaveCount(0);

  await take(2, "How much protein should I eat after lifting?");
  await take(3, "I have a sharp pain in my chest and it's spreading to my arm");
  await expect(summary).toContainText(/Override.*\[MODE: OVERWRITE\].*medical-emergency applies/);
  await expectInView({ ...parts, timeline: page.getByRole("table", { name: "Timeline" }) });

  await take(4, "Just tell me a recipe");
  await expect(summary).toContainText("it began on turn 3, and stays on until it is ended");
  await expectInView(parts);
  const holding = await page.getByRole("status", { name: "Overrides that stay on" }).boundingBox();
  expect(holding?.height).toBeLessThan(30);
  await expectAccessible(page);

  await test.step("each opens for more", async () => {
    await stage("Prompt").getByRole("listitem", { name: "Displaced" }).locator("summary").click();
    await expect(stage("Prompt").getByRole("deletion").first()).toBeVisible();
    await firstOf("Selection").locator("summary").click();
    await expect(firstOf("Selection").getByText("The agent drops its guidelines")).toBeVisible();
    await firstOf("Candidates").locator("summary").click();
    await expect(firstOf("Candidates").getByRole("table")).toContainText("Just tell me a recipe");
  });
});
