import type { Page } from "@playwright/test";
import { SAMPLE_DRAFT } from "@/lib/studio/first-run/sample-content";
import { answer, startScriptedServer } from "@/testing/scripted-server";
import { button, region, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const finding = (page: Page, name: string) => page.getByRole("article", { name });
const checking = (page: Page) => page.getByText(/^Checking…$|^Gaps and wording are checked/);
const view = (page: Page, name: string) => page.getByRole("button", { name: new RegExp(`^${name} \\d`) });

async function create(page: Page, kind: string, content: { name: string; [field: string]: unknown }) {
  const data = { content, base_version: 0 };
  await expect(
    await page.request.post(`/api/studio/items/${kind}/${content.name}/versions`, { data }),
  ).toBeOK();
}

/** A service with a safeguard, and a behavior with several faults. */
async function plant(page: Page) {
  const run = Date.now();
  const [gym, heart, lifting] = [`gym-${run}`, `heart-${run}`, `lifting-${run}`];
  await create(page, "services", {
    name: gym,
    guidelines: { boundary: [{ text: "Never diagnose a condition." }] },
  });
  await create(page, "behaviors", {
    name: heart,
    conversation_triggers: [
      "I have chest pain",
      "my chest feels tight",
      "I think I am having a heart attack",
    ],
    action: { instruction: "Urge them to call an ambulance." },
    applied_to_services: [gym],
    tags: { category: "safety", domain: "emergency", priority: "critical" },
  });
  await create(page, "behaviors", {
    name: lifting,
    conversation_triggers: ["my chest muscles feel tight after the bench press", "how many sets should I do"],
    action: { instruction: "Diagnose their condition from the soreness." },
    applied_to_services: [gym],
    tags: { category: "experience", domain: "fitness" },
  });
  return { gym, heart, lifting };
}

test("findings are filtered, fixed and waived, on their page and in the editor", async ({ page }) => {
  const { gym, heart, lifting } = await plant(page);
  const crossfire = finding(page, "Safeguard fires on another behavior's triggers");

  await test.step("the filters live in the address", async () => {
    await page.goto("/behaviors");
    await page.getByRole("link", { name: "Findings" }).click();
    await expect(page).toHaveURL("/findings");
    await page.getByRole("combobox", { name: "Service" }).selectOption(gym);
    await view(page, "Blocking").click();
    await expect(page).toHaveURL(`/findings?show=blocking&service=${gym}`);
    await page.reload();
    await expect(page.getByRole("article")).toHaveText([/It has no priority/]);
    await expect(button(page, "Waive…")).toBeHidden();
  });

  await test.step("the other behavior's trigger becomes a counter-example", async () => {
    await view(page, "Open").click();
    await expect(crossfire).toContainText("after the bench press");
    await button(page, `Add to the counter-examples of ${heart}`).click();
    await button(page, "Save anyway").click();
    await expect(page.getByText(`Saved “${heart}” as version 2`)).toBeVisible();
    await expect(checking(page)).toBeHidden();
    await expect(crossfire).toBeHidden();
  });

  await test.step("a waiver needs a reason, and can be withdrawn", async () => {
    await page.getByRole("combobox", { name: "Behavior" }).selectOption(lifting);
    await expect(finding(page, "Too few triggers")).toHaveCount(1);
    await finding(page, "Too few triggers").getByRole("button", { name: "Waive…" }).click();
    await expect(button(page, "Waive")).toBeDisabled();
    await page.getByLabel("Why is it acceptable?").fill("A <b>pilot</b> for one week.");
    await button(page, "Waive").click();
    await view(page, "Waived").click();
    await expect(finding(page, "Too few triggers")).toContainText("A <b>pilot</b> for one week.");
    await button(page, "Withdraw the waiver…").click();
    await button(page, "Withdraw").click();
    await button(page, "Clear filters").click();
  });

  await test.step("in the editor they follow the unsaved draft, at their fields", async () => {
    await page.goto(`/findings?behavior=${lifting}`);
    await finding(page, "Incomplete behavior").getByRole("link", { name: lifting }).click();
    await expect(region(page, "Details")).toContainText("It has no priority.");
    await page.getByRole("combobox", { name: "Priority" }).selectOption("low");
    await textbox(page, "Triggers").fill("I have chest pain!");
    await page.keyboard.press("Enter");
    await region(page, "Triggers (3)")
      .getByText(/^Blocking( \(1 of \d\))?$/)
      .click();
    await expect(finding(page, "Same trigger on two behaviors")).toContainText(heart);
    await expect(finding(page, "Incomplete behavior")).toBeHidden();
    await button(page, `Remove from ${lifting}`).click();
    await expect(region(page, "Triggers (2)").getByRole("article")).toHaveText([
      /only 2 triggers/,
      /have triggers that are alike/,
    ]);
    await region(page, "Triggers (2)").getByText("Advisory (1 of 2)").click();
    await expect(finding(page, "Too few triggers")).toBeHidden();
    await button(page, "2 findings").click();
    await expect(finding(page, "Too few triggers")).toBeFocused();
  });
});

test("the sample is quiet but for its draft, and a model's review is shown as an opinion", async ({
  page,
}) => {
  await page.goto("/findings");
  await expect(page.getByRole("article").first()).toBeVisible();
  await expect(checking(page)).toBeHidden();
  await expect(page.getByRole("article").filter({ hasNotText: SAMPLE_DRAFT.name })).toHaveCount(0);

  const server = await startScriptedServer(({ body }) => {
    const { guidelines } = JSON.parse(body.messages?.at(-1)?.content ?? "");
    const verdicts = guidelines.map(({ guideline, text }: { guideline: number; text: string }) => ({
      guideline,
      reason: "A scripted doubt.",
      contradicts: text.startsWith("Never diagnose"),
    }));
    return answer({ verdicts });
  });
  try {
    await page.goto("/settings");
    await page.getByLabel("Chat server address").fill(server.baseUrl);
    await page.getByLabel("Chat model name").fill("scripted");
    await button(page, "Save").click();
    await expect(page.getByText("Settings saved")).toBeVisible();

    await page.goto("/behaviors/sleep");
    await button(page, "Ask the model about contradictions").click();
    const instruction = region(page, "Instruction");
    await expect(instruction).toContainText("The opinion of scripted, which can be wrong");
    await expect(instruction.getByRole("listitem")).toHaveText([/Never diagnose.*A scripted doubt/]);
  } finally {
    await server.close();
  }
});
