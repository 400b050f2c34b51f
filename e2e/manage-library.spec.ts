import type { Page } from "@playwright/test";
import { button, region, startConversation, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const listed = (page: Page, name: string) => page.getByRole("table").getByRole("link", { name, exact: true });
const row = (page: Page, name: string) =>
  page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const filter = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });

async function choose(page: Page, behavior: string, action: string) {
  await button(page, `More for ${behavior}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("search and filters narrow the library, and live in its address", async ({ page }) => {
  const search = page.getByRole("searchbox", { name: "Search behaviors" });
  await page.goto("/behaviors");
  await expect(page.getByRole("note")).toContainText("clinician");

  await test.step("search reads triggers and instructions", async () => {
    await search.fill("TOSSING");
    await expect(row(page, "sleep")).toContainText("tossing and turning");
    await expect(listed(page, "nutrition")).toBeHidden();
    await search.fill("screen-free half hour");
    await expect(row(page, "sleep")).toContainText("Instruction:");
    await search.fill("<no such words>");
    await button(page, "Clear search and filters").click();
    await expect(listed(page, "nutrition")).toBeVisible();
  });

  await test.step("filters survive a reload and the way back from a behavior", async () => {
    await filter(page, "Service").selectOption("pharmacy");
    await expect(listed(page, "sleep")).toBeHidden();
    await expect(listed(page, "refill")).toBeVisible();
    await filter(page, "Strength").selectOption("override");
    await filter(page, "Category").selectOption("safety");
    await expect(page).toHaveURL("/behaviors?service=pharmacy&mode=override&category=safety");
    await page.reload();
    await listed(page, "medical-emergency").click();
    await expect(textbox(page, "Name")).toHaveValue("medical-emergency");
    await page.goBack();
    await expect(filter(page, "Strength")).toHaveValue("override");
    await expect(listed(page, "medical-emergency")).toBeVisible();
    await expect(listed(page, "refill")).toBeHidden();
  });
});

test("a behavior is duplicated, archived, restored and deactivated", async ({ page }) => {
  const copy = `hydration ${Date.now().toString(36)}`;
  await page.goto("/behaviors");

  await test.step("a copy has the original's triggers", async () => {
    await choose(page, "hydration", "Duplicate");
    await expect(textbox(page, "Name")).toHaveValue("hydration copy");
    await textbox(page, "Name").fill(copy);
    await button(page, "Save").click();
    await expect(page.getByTitle("Version 1")).toBeVisible();
    await page.goto("/behaviors");
    const triggers = (name: string) => row(page, name).getByRole("cell", { name: /^\d+$/ });
    await expect(triggers(copy)).toHaveText(await triggers("hydration").innerText());
  });

  await test.step("an archived behavior leaves the list, and can come back", async () => {
    await choose(page, copy, "Archive");
    await expect(listed(page, copy)).toBeHidden();
    await filter(page, "Status").selectOption("archived");
    await choose(page, copy, "Restore");
    await button(page, "Clear search and filters").click();
    await expect(row(page, copy)).not.toContainText(/Archived|Off/);
  });

  await test.step("stopping a safeguard asks first", async () => {
    await choose(page, "self-harm", "Switch off");
    await button(page, "Keep it running").click();
    await expect(row(page, "self-harm")).not.toContainText(/Off|Draft/);
  });

  await test.step("an inactive behavior no longer runs", async () => {
    await choose(page, copy, "Switch off");
    await expect(row(page, copy)).toContainText("Off");
    await expect(row(page, "self-harm")).not.toContainText(/Off|Draft/);
    await startConversation(page, "How much water should I drink?");
    await page.getByLabel("Why not…?").selectOption({ label: copy });
    await expect(region(page, `Why not ${copy}`)).toContainText("switched off");
  });
});

test("edits to a service and a persona reach the next prompt", async ({ page }) => {
  const boundary = "Never recommend a brand.";
  const memory = "Has felt hopeless about life before";
  const preview = page.getByRole("complementary", { name: "Preview" });

  await test.step("a service gains a locked line", async () => {
    await page.goto("/services");
    await listed(page, "coach").click();
    await textbox(page, "Add to Boundary constraints").fill(boundary);
    await page.keyboard.press("Enter");
    const lines = page.getByRole("list", { name: "Boundary constraints" }).getByRole("listitem");
    await lines.getByRole("button", { name: "Lock" }).last().click();
    await expect(preview).toContainText(boundary);
    await tab(page, "Settings").click();
    await page.getByText("Set them yourself").click();
    await page.getByLabel("Pool size").fill("99");
    await tab(page, "Prompt").click();
    await button(page, "Save").click();
    await tab(page, "Settings has a problem").click();
    await expect(page.getByText("Enter a whole number from 1 to 20.")).toBeVisible();
    await page.getByLabel("Pool size").fill("6");
    await button(page, "Save").click();
    await expect(page.getByText(/^Saved as version/)).toBeVisible();
  });

  await test.step("a persona gains a memory", async () => {
    await page.goto("/personas");
    await listed(page, "Premium athlete").click();
    await textbox(page, "Add to Memories").fill(memory);
    await page.keyboard.press("Enter");
    await expect(preview).toContainText(memory);
    await button(page, "Save").click();
    await expect(page.getByText(/^Saved as version/)).toBeVisible();
  });

  await test.step("both stay in the prompt under an override", async () => {
    await startConversation(page, "I want to end my life", "?service=coach&persona=premium-athlete");
    await expect(page.getByRole("status", { name: "Summary" })).toContainText("[MODE: OVERWRITE]");
    await page.getByRole("tab", { name: "Raw" }).click();
    await expect(page.getByRole("tabpanel")).toContainText(boundary);
    await expect(page.getByRole("tabpanel")).toContainText(memory);
    await expect(page.getByRole("tabpanel")).not.toContainText("Do not promise results");
  });
});
