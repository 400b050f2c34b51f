import type { Page } from "@playwright/test";
import { button, region, textbox } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const check = (page: Page, name: string | RegExp) => page.getByRole("checkbox", { name }).check();

async function enter(page: Page, field: string, text: string) {
  await textbox(page, field).fill(text);
  await page.keyboard.press("Enter");
}

async function addRule(page: Page, name: string) {
  await button(page, "Add…").click();
  await page.getByRole("menuitem", { name: new RegExp(`^${name}`) }).click();
  await expect(region(page, name).locator(":focus")).toBeVisible();
}

test("a state, a keyword, a condition and required wording take effect in a turn", async ({ page }) => {
  const unique = Date.now().toString(36);
  const [service, behavior] = [`bike-shop-${unique}`, `recall-${unique}`];
  const wording = "Do not ride it until it has been checked.";
  const diagram = page.getByRole("complementary", { name: "Preview" });
  let serviceId = "";

  await test.step("a service gets a tool, a default and two states", async () => {
    await page.goto("/services/new");
    await textbox(page, "Name").fill(service);
    await tab(page, "Tools").click();
    await button(page, "Add a tool").click();
    await textbox(page, "Tool name").fill("book_repair");
    await page.getByRole("checkbox", { name: /^Offered by default/ }).uncheck();
    await tab(page, "Conduct").click();
    await select(page, "Posture").selectOption("Reassuring");

    await tab(page, "States and signals").click();
    await button(page, "Add a state").click();
    await textbox(page, "State name").fill("greet");
    await button(page, "Add a state").click();
    await expect(textbox(page, "State name")).toHaveValue("state-2");
    await textbox(page, "Objective").fill("Find out what is wrong with the bike.");
    await check(page, "book_repair");
    await diagram.getByRole("button", { name: /^greet/ }).click();
    await expect(textbox(page, "State name")).toHaveValue("greet");
    await button(page, "Add an exit").click();
    await select(page, "Go to").selectOption("state-2");
    await textbox(page, "When").fill("Something is broken.");
  });

  await test.step("a renamed state keeps the exit to it, and cannot take another's name", async () => {
    await button(page, "state-2").click();
    await expect(textbox(page, "State name")).toHaveValue("state-2");
    await textbox(page, "State name").fill("");
    await page.keyboard.type("greet");
    await page.keyboard.press("Tab");
    await expect(page.getByText("“greet” is taken. The name stays “state-2”.")).toBeVisible();
    await textbox(page, "State name").fill("repair");
    await expect(diagram.getByLabel("Exit from greet to repair")).toBeAttached();
    await button(page, "Save").click();
    await expect(page).toHaveURL(/\/services\/\w{16}\?tab=graph&state=2$/);
    serviceId = new URL(page.url()).pathname.split("/").at(-1) ?? "";
  });

  await test.step("a behavior shows its rules only when asked, each with its force", async () => {
    await page.goto(`/behaviors/new?service=${serviceId}`);
    await textbox(page, "Name").fill(behavior);
    await expect(region(page, "Keywords")).toBeHidden();
    await addRule(page, "Keywords");
    await enter(page, "Words", "ZX9");
    await addRule(page, "Conditions");
    await check(page, "repair");
    await expect(region(page, "Conditions")).toContainText("only when the state is repair");
    await addRule(page, "Required wording");
    await enter(page, "Add to Required wording", wording);
    await expect(region(page, "Required wording")).toContainText("Guaranteed");
    await addRule(page, "Conduct");
    await select(page, "Fallback").selectOption("Stop");
    await button(page, "Save").click();
    await expect(page.getByTitle("Version 1")).toBeVisible();
  });

  await test.step("the graph and the conduct table know of it", async () => {
    await page.goto(`/services/${serviceId}?tab=graph`);
    await expect(page.getByRole("list", { name: "Cannot fire here" })).toHaveText(behavior);
    await diagram.getByRole("button", { name: "repair 1 behavior can fire" }).click();
    await expect(page.getByRole("list", { name: "Can fire because of this state" })).toHaveText(behavior);
    await textbox(page, "State name").fill("workshop");
    await expect(page.getByRole("list", { name: "Behaviors that use repair" })).toHaveText(behavior);
    await button(page, "Discard").click();

    await page.goto(`/services/${serviceId}/conduct`);
    const row = page.getByRole("row", { name: behavior });
    await expect(row.getByText("Stop", { exact: true })).toBeVisible();
    await expect(row).not.toContainText("Reassuring");
    await expect(page.getByRole("row", { name: "Service defaults" })).toContainText("Reassuring");
  });

  await test.step("the keyword fires only in that state, and the wording is enforced", async () => {
    const { summary, stage, take, turn } = playgroundOf(page);
    await page.goto(`/playground?service=${serviceId}`);
    await take(1, "I own a ZX9");
    await expect(summary).not.toContainText("MERGE");

    await button(page, "Signals").click();
    await select(page, "State").selectOption("repair");
    await take(2, "My ZX9 rattles");
    await expect(summary).toContainText(new RegExp(`Turn 2.*MERGE.*${behavior}`));
    await tab(page, "Whole prompt").click();
    await expect(stage("Prompt")).toContainText("Find out what is wrong with the bike.");
    await expect(stage("Prompt")).toContainText("book_repair");

    await button(page, "Type the agent's reply").click();
    await textbox(page, "Agent's reply").fill("Bring it in.");
    await button(page, "Save reply").click();
    await expect(turn(2)).toContainText(`Lacks the required wording “${wording}”`);
  });
});
