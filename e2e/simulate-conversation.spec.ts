import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("an override holds until it is ended, and every turn explains itself", async ({ page }) => {
  const { summary, turn, stage, say } = playgroundOf(page);
  const holding = page.getByRole("status", { name: "Overrides that stay on" });
  await page.goto("/playground");
  await expect(page.getByText("Every turn runs in three stages")).toBeVisible();

  await test.step("a sample message starts an override", async () => {
    await page.getByLabel("Persona").selectOption({ label: "Premium athlete" });
    await page.getByRole("button", { name: /^There's a heavy pressure in my chest/ }).click();
    await expect(summary).toContainText("[MODE: OVERWRITE]");
    await expect(page).toHaveURL(/\/playground\/\w+$/);
    await expect(stage("Candidates").getByRole("listitem", { name: "medical-emergency" })).toBeVisible();
    await expect(stage("Selection")).toContainText("Local selector");
    await expect(stage("Prompt").getByRole("listitem", { name: "Displaced" })).toContainText(
      "Action guidelines",
    );
  });

  await test.step("the agent's reply is typed, and the override holds", async () => {
    await page.getByRole("button", { name: "Type the agent's reply" }).click();
    await page.getByLabel("Agent's reply").fill("Please call emergency services now.");
    await page.getByRole("button", { name: "Save reply" }).click();
    await expect(turn(1)).toContainText("Typed as the agent");
    await say("Just give me a dinner recipe");
    await expect(stage("Selection")).toContainText("held since turn 1");
    await expect(holding).toBeVisible();
  });

  await test.step("End survives a reload, can be undone, and lets a merge through", async () => {
    await page.getByRole("button", { name: "End medical-emergency" }).click();
    await expect(page.getByText("ends with your next message")).toBeVisible();
    await page.reload();
    await page.getByRole("button", { name: "Undo ending medical-emergency" }).click();
    await page.getByRole("button", { name: "End medical-emergency" }).click();
    await expect(page.getByText("ends with your next message")).toBeVisible();
    await say("How much protein should I eat after lifting?");
    await expect(summary).toContainText("[MODE: MERGE]");
    await expect(turn(3)).toContainText("nutrition");
    await expect(turn(3)).toContainText("medical-emergency ended");
    await expect(holding).toBeHidden();
  });

  await test.step("why not shows the nearest trigger, score, floor and stage", async () => {
    await page.getByLabel("Why not…?").selectOption({ label: "sign-in-help" });
    const answer = page.getByRole("region", { name: "Why not sign-in-help" });
    await expect(answer).toContainText("Dropped at stage 1, Candidates");
    await expect(answer.getByRole("img", { name: /^Score .*, floor 0\.\d+$/ })).toBeVisible();
    await expect(
      answer
        .getByRole("row", { name: /user's message/i })
        .getByRole("cell")
        .nth(2),
    ).not.toBeEmpty();
    await page.getByLabel("Why not…?").selectOption({ label: "refill" });
    await expect(page.getByRole("region", { name: "Why not refill" })).toContainText(
      "not applied to this service",
    );
  });

  await test.step("an earlier turn has its own address, and its prompt can be copied", async () => {
    await page.getByRole("button", { name: "Show the trace of turn 1" }).click();
    await expect(page).toHaveURL(/\?turn=1$/);
    await page.reload();
    await expect(summary).toContainText("Turn 1");
    await expect(turn(1)).toContainText("Please call emergency services now.");
    await page.getByRole("tab", { name: "Whole prompt" }).click();
    await expect(page.getByRole("tabpanel").getByRole("deletion").first()).toBeVisible();
    await page.getByRole("tab", { name: "Raw" }).click();
    await page.getByRole("button", { name: "Copy prompt" }).click();
    await expect(page.getByText("Copied", { exact: true })).toBeVisible();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toContain("Priya");
    expect(copied).toBe(await page.getByRole("tabpanel").textContent());
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("textbox", { name: "Link to turn 1" })).toHaveValue(page.url());
    await expect(page.getByRole("dialog")).toContainText(/medical-emergency\d+Clinical safety team/);
  });
});

test("a second tab loses no text, and a conversation can be found again and deleted", async ({
  page,
  context,
}) => {
  const { composer, turn, say } = playgroundOf(page);
  const title = `Ticket <b>${Date.now()}</b>`;
  await page.goto("/playground");
  await say(title);
  await expect(page).toHaveURL(/\/playground\/\w+$/);
  const address = page.url();

  const otherTab = await context.newPage();
  await otherTab.goto(address);
  await playgroundOf(otherTab).say("I can't sleep");
  await expect(
    playgroundOf(otherTab).turn(2).getByRole("button", { name: "Type the agent's reply" }),
  ).toBeVisible();
  await say("What should I eat?");
  await expect(page.getByText("went on in another tab")).toBeVisible();
  await expect(composer).toHaveValue("What should I eat?");
  await expect(turn(2)).toContainText("I can't sleep");
  await composer.press("Enter");
  await expect(turn(3).getByRole("button", { name: "Type the agent's reply" })).toBeVisible();

  await page.getByRole("link", { name: "New conversation" }).click();
  await expect(turn(1)).toBeHidden();
  await page.getByRole("link", { name: title }).click();
  await expect(turn(3)).toContainText("What should I eat?");
  await page.getByRole("button", { name: `Delete “${title}”` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("list", { name: "Sample messages" })).toBeVisible();
  await expect(page.getByRole("link", { name: title })).toBeHidden();
  await page.goto(address);
  await expect(page.getByText("This conversation does not exist")).toBeVisible();
});
