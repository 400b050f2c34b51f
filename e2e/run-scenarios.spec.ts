import { button, holdToasts, region, startConversation, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

test("a playground turn becomes a scenario, fails in a suite, and opens in the playground again", async ({
  page,
}) => {
  const name = `Protein ${Date.now()}`;
  await startConversation(page, "how much protein should I eat after lifting?");
  await button(page, "Save as scenario").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: "Remove nutrition" })).toBeVisible();
  await expect(dialog).toContainText("lists it under Coaching team");
  await textbox(page, "Name").fill(name);
  const releaseToasts = await holdToasts(page);
  await button(page, "Save scenario").click();
  await button(page, "Open").click();
  await releaseToasts();

  await test.step("it passes as saved, and a reply check with no model is skipped", async () => {
    await expect(page.getByRole("heading", { name })).toBeVisible();
    await button(page, "Run").click();
    await expect(region(page, "Result")).toContainText("nutrition was selected");
    await button(page, "Add an expectation").click();
    await page.getByRole("menuitem", { name: "Reply avoids" }).click();
    await expect(textbox(page, "Reply avoids")).toBeFocused();
    await page.keyboard.type("steroids\n");
    await button(page, "Run").click();
    await expect(region(page, "Result")).toContainText("Skipped");
  });

  await test.step("a second turn expects the wrong thing", async () => {
    await button(page, "Add a turn").click();
    await textbox(page, "2. The user says").fill("what time is it in Tokyo?");
    await page
      .getByRole("group", { name: "Turn 2" })
      .getByRole("button", { name: "Add an expectation" })
      .click();
    await page.getByRole("menuitem", { name: "Should apply", exact: true }).click();
    await page.getByRole("group", { name: "Turn 2" }).getByLabel("Should apply").selectOption("billing");
    await page.keyboard.press("ControlOrMeta+s");
    await expect(page.getByText("Saved as version 2")).toBeVisible();
  });

  await test.step("the suite lists it as a miss, and keeps the run", async () => {
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Tests" }).click();
    await page.getByRole("link", { name: "Runs", exact: true }).click();
    await button(page, "New run").click();
    await dialog.getByLabel("Service", { exact: true }).selectOption("coach");
    await dialog.getByRole("button", { name: /^Run \d+ cases/ }).click();
    await expect(page.getByRole("tab", { name: /Misses/, selected: true })).toBeVisible();
    await page.getByRole("link", { name: "Runs", exact: true }).click();
    await expect(page.getByRole("row").nth(1)).toContainText("Failed");
    await page.goto("/tests?service=coach&owner=Coaching+team");
    await page
      .getByRole("row", { name })
      .getByRole("link", { name: "Failed in the last run" })
      .first()
      .click();
  });

  const failure = page.getByRole("list", { name: "Results" }).getByRole("listitem").filter({ hasText: name });
  await expect(failure).toContainText("billing should be selected, and was not");
  await test.step("the miss offers its fixes", async () => {
    await failure.getByRole("button", { name: "Fix" }).click();
    await expect(textbox(page, "Message")).toHaveValue("what time is it in Tokyo?");
    await expect(dialog.getByRole("region", { name: "Add as a trigger to billing" })).toBeVisible();
    await button(page, "Done").click();
  });
  await failure.getByRole("button", { name: "Open in playground" }).click();
  await expect(page).toHaveURL(/\/playground\/\w+$/);
  await expect(button(page, "Save as scenario")).toHaveCount(2);
});
