import { chunk, startScriptedServer, stream, toolCall } from "@/testing/scripted-server";
import { button, region, textbox } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

const TRANSCRIPT = `Agent: Welcome back!
User: I can't fall asleep at night
Agent: How long has that been going on?
User: Build me a twelve-week marathon training plan
User: My allotment is full of slugs`;

test("a transcript is replayed, marked, compared, fixed and branched", async ({ page }) => {
  const { turn, saved, stage, take } = playgroundOf(page);
  const dialog = page.getByRole("dialog");
  const row = (number: number) => page.getByRole("row", { name: `Turn ${number}` });
  const differences = page.getByRole("status", { name: "Differences" });
  await page.goto("/playground?service=coach&persona=free-tier-beginner");

  await test.step("a pasted transcript plays, once it can be read", async () => {
    await button(page, "Paste a transcript").click();
    await textbox(page, "Transcript").fill("Hello there");
    await expect(dialog).toContainText(/line 1.*has no speaker/);
    await textbox(page, "Transcript").fill(TRANSCRIPT);
    await button(page, "Replay").click();
    await saved(3);
    await expect(region(page, "Conversation")).toContainText("Welcome back!");
    await expect(turn(1)).toContainText(/sleep.*How long has that been going on\?/);
  });

  await test.step("why not names the condition that failed", async () => {
    await button(page, "Show the trace of turn 2").click();
    await expect(stage("Candidates")).toContainText("Memories:");
    await page.getByLabel("Why not…?").selectOption({ label: "premium-training-plan" });
    await expect(region(page, "Why not premium-training-plan")).toContainText(/tier is premium.*“free”/);
  });

  await test.step("two personas differ on that turn alone", async () => {
    await button(page, "Compare").click();
    await dialog.getByLabel("Right").selectOption({ label: "Premium athlete" });
    await button(page, "Run both").click();
    await expect(differences).toHaveText("1 different of 3 turns");
    await expect(row(2)).toContainText(/Differs.*premium-training-plan/);
    await row(2).getByRole("button", { name: "Why?" }).last().click();
    await expect(dialog).toContainText("[MODE: MERGE]");
    await page.goBack();
  });

  await test.step("a turn marked wrong offers its fixes, and is kept as a test", async () => {
    await turn(3).getByRole("button", { name: "Mark as wrong" }).click();
    await dialog.getByLabel("Should apply").selectOption({ label: "nutrition" });
    await expect(region(page, "Add as a trigger to nutrition")).toContainText(
      "Fixes 1 (1 word for word), breaks 0",
    );
    await button(page, "Keep as a test").click();
    await expect(page.getByText("Added 1 test to From the playground")).toBeVisible();
    await page.reload();
    await expect(turn(3).getByRole("button", { name: "Mark as wrong", pressed: true })).toBeVisible();
  });

  await test.step("the behavior is fixed in the side sheet, and the rerun shows it", async () => {
    await page.getByLabel("Why not…?").selectOption({ label: "nutrition" });
    await region(page, "Why not nutrition").getByRole("button", { name: "Edit nutrition" }).click();
    await textbox(page, "Triggers").fill("Slugs are eating the vegetables on my allotment");
    await page.keyboard.press("Enter");
    await button(page, "Save and rerun").click();
    await expect(page.getByText("Rerun of")).toBeVisible();
    await saved(3);
    await expect(turn(3)).toContainText("nutrition");
  });

  await test.step("two versions differ on the fixed turn", async () => {
    await button(page, "Compare").click();
    await dialog.getByLabel("Between").selectOption({ label: "Two versions of nutrition" });
    await button(page, "Run both").click();
    await expect(row(3)).toContainText(/Differs.*Behaviors/);
    await expect(row(3).getByTitle(/^Merge/)).toHaveText("nutrition");
    await expect(region(page, "What was edited").getByRole("insertion").last()).toContainText(
      "Slugs are eating",
    );
    await expect(row(1)).not.toContainText("Differs");
    await page.goBack();
  });

  await test.step("an edited turn branches, and signals steer the next one", async () => {
    await turn(2).getByRole("button", { name: "Edit and branch" }).click();
    await textbox(page, "The user says").fill("I'm fed up with this, I can't give up snus");
    await button(page, "Branch").click();
    await expect(page.getByText("Branch of")).toBeVisible();
    await saved(2);
    await expect(turn(1)).toContainText("I can't fall asleep");
    await expect(turn(3)).toBeHidden();
    await expect(stage("Candidates")).toContainText("The keyword “snus”");
    await expect(stage("Candidates")).toContainText("frustrated (inferred)");

    await button(page, "Signals").click();
    await region(page, "Signals").getByLabel("State").selectOption("wrap-up");
    await take(3, "¿Puedes recomendarme una cena saludable para esta noche?");
    await expect(turn(3)).toContainText(/State: wrap-up.*recap-next-step/);
    await expect(stage("Candidates")).toContainText("seems to be in Spanish");
  });
});

test("a chat model plays the user, reasons, calls a tool, and stops when told", async ({ page }) => {
  const { turn, saved, stage } = playgroundOf(page);
  const scripts = [
    stream(["How much protein is in oats?"]),
    stream(toolCall("look_up_food", { food: "oats" }), "tool_calls"),
    stream([chunk({ reasoning_content: "Quote the figure." }), "About 6 g a cup."]),
    stream(["And in lentils?"]),
    stream(["Lentils have"], "stall"),
  ];
  const server = await startScriptedServer(() => scripts.shift() ?? stream(["Unexpected."]));
  try {
    await page.goto("/settings");
    await page.getByLabel("Chat server address").fill(server.baseUrl);
    await page.getByLabel("Chat model name").fill("scripted");
    await page.getByLabel("What the model does").selectOption("local");
    await button(page, "Save").click();
    await expect(page.getByText("Settings saved")).toBeVisible();

    await page.goto("/playground");
    await button(page, "Simulate user").click();
    await button(page, "Play").click();
    await expect(turn(2)).toContainText("Lentils have");
    await button(page, "Stop").click();
    await saved(2);

    await expect(turn(1)).toContainText(
      /Played by scripted.*Model's reasoning.*Called look_up_food.*166 kcal/,
    );
    await expect(turn(2)).toContainText("stopped early");
    await expect(stage("Candidates")).toContainText(/inner thought.*Quote the figure/);
    expect(server.requests).toHaveLength(5);
  } finally {
    await server.close();
  }
});
