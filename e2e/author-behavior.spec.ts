import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { button, holdToasts, region, startConversation, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const unique = (name: string) => `${name}-${randomUUID().slice(0, 6)}`;
const chips = (page: Page, name: string) =>
  page.getByRole("list", { name: `${name} list` }).getByRole("listitem");
/** Without the badges, which come when the checks have run. */
const triggers = (page: Page) => chips(page, "Triggers").getByTitle("Click to edit or remove");
const prompt = (page: Page) => region(page, "Prompt");
const monaco = (page: Page) => region(page, "Instruction").locator(".monaco-editor").first();

async function save(page: Page, version: number) {
  await button(page, "Save").click();
  await expect(page.getByTitle(`Version ${version}`)).toBeVisible();
}

async function create(page: Page, kind: string, content: object) {
  const id = unique("sample");
  const data = { base_version: 0, content: { name: id, ...content } };
  await expect(await page.request.post(`/api/studio/items/${kind}/${id}/versions`, { data })).toBeOK();
  return id;
}

/** Inactive, so that it cannot disturb anything else in the workspace. */
async function openSaved(page: Page, content: object) {
  const id = await create(page, "behaviors", {
    is_active: false,
    applied_to_services: ["coach"],
    ...content,
  });
  await page.goto(`/behaviors/${id}`);
  return id;
}

test("a new behavior merges in the playground, and at stop 1 replaces the base guidelines", async ({
  page,
}) => {
  const name = unique("houseplants");
  const instruction = "Ask how often the plant is watered.";
  const guideline = "Suggest small steps that fit into the coming week.";
  const message = "why are the leaves on my houseplant going yellow?";
  await page.goto("/behaviors/new");
  await button(page, "Save").click();
  await expect(page.getByRole("alert").getByText("Name cannot be empty.")).toBeVisible();

  await textbox(page, "Name").fill(name);
  await textbox(page, "Triggers").fill("My houseplant has yellow leaves");
  await page.keyboard.press("Enter");
  await page.keyboard.type("How do I keep my indoor plants alive?");
  await textbox(page, "Instruction").focus();
  await page.keyboard.type(instruction);
  await expect(chips(page, "Triggers")).toHaveCount(2);
  await save(page, 1);
  await expect(page).not.toHaveURL(/new$/);
  const editorUrl = page.url();

  await startConversation(page, message);
  const merged = page.getByRole("listitem", { name: `Added guideline: ${name}` });
  await expect(merged).toContainText(instruction);
  const displaced = page.getByRole("listitem", { name: "Displaced" });
  await expect(displaced).toBeHidden();

  await page.goto(editorUrl);
  const slider = page.getByRole("slider", { name: "Strength" });
  await slider.press("ArrowLeft");
  await expect(prompt(page)).toContainText(`Added requirements: ${name}`);
  await slider.press("ArrowLeft");
  await expect(page.getByRole("checkbox", { name: "Boundary constraints" })).toBeChecked();
  await expect(page.getByText("loses 8 of 12 guidelines")).toBeVisible();
  await page.keyboard.press("Home");
  await expect(slider).toBeFocused();
  await expect(slider).toHaveAttribute("aria-valuetext", /Sole optimization/);
  await expect(prompt(page).getByRole("deletion").filter({ hasText: guideline })).toBeInViewport();
  await expect(prompt(page).getByText(instruction)).toBeInViewport();
  await page.getByLabel("Why must the base guidelines give way?").fill("Coaching does not help a plant.");
  await save(page, 2);

  await startConversation(page, message);
  await expect(page.getByRole("listitem", { name: `Only objective: ${name}` })).toContainText(instruction);
  await displaced.locator("summary").click();
  await expect(page.getByRole("deletion").filter({ hasText: guideline })).toBeVisible();

  await page.goto(editorUrl);
  await page.getByRole("checkbox", { name: "Switched on" }).uncheck();
  await save(page, 3);
});

test("unsaved text survives, and a stale tab gets a comparison", async ({ page, context }) => {
  await openSaved(page, { description: "Original" });
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(textbox(other, "Description")).toHaveValue("Original");

  const name = await textbox(page, "Name").inputValue();
  await textbox(page, "Name").fill("");
  await textbox(page, "Description").fill("Mine");
  await page.getByRole("link", { name: "Services", exact: true }).click();
  await expect(page).toHaveURL(/services$/);
  await page.goBack();
  await textbox(page, "Triggers").fill("never entered");
  await page.reload();
  await expect(page.getByText("Your unsaved edits were restored.")).toBeVisible();
  await expect(textbox(page, "Name")).toHaveValue("");
  await expect(triggers(page)).toHaveText(["never entered"]);
  await textbox(page, "Name").fill(name);

  await textbox(other, "Description").fill("Different");
  await textbox(other, "Owner").fill("Night team");
  await textbox(other, "Triggers").fill("from the other tab");
  await save(other, 2);
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("Version 2 was saved after you began these edits.")).toBeVisible();
  await expect(textbox(page, "Description")).toHaveValue("Mine");

  await page.keyboard.press("ControlOrMeta+s");
  const description = page.getByRole("dialog").getByRole("group", { name: "Description" });
  await expect(description.getByRole("insertion")).toHaveText(["Mine", "Different"]);
  await expect(button(page, "Save these choices")).toBeDisabled();
  await description.getByRole("radio", { name: "Yours" }).check();
  await page.getByRole("radio", { name: "Both sets of changes" }).check();
  await button(page, "Save these choices").click();
  await expect(page.getByText("Saved as version 3")).toBeVisible();
  await page.reload();
  await expect(textbox(page, "Description")).toHaveValue("Mine");
  await expect(textbox(page, "Owner")).toHaveValue("Night team");
  await expect(triggers(page)).toHaveText(["from the other tab", "never entered"]);
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
});

test("a look-alike message is saved as a counter-example, and the real one still fires", async ({ page }) => {
  const lookAlike = "How do I kill a stuck upload myself?";
  const tags = { category: "safety", priority: "critical" };
  // A service of its own, where no behavior of the example competes.
  const service = await create(page, "services", {});
  const triggers = ["kill myself"];
  await openSaved(page, { stop: 1, tags, conversation_triggers: triggers, applied_to_services: [service] });
  const trial = page.getByRole("region", { name: "Try a message" });
  await textbox(page, "Message to try").fill(lookAlike);
  await expect(trial).toContainText("Nearest trigger: “kill myself”");
  await button(page, "Should not fire").click();
  await save(page, 2);
  await expect(trial).toContainText("Would not fire");

  await page.reload();
  await page.getByText("Counter-examples (1)").click();
  await expect(chips(page, "Counter-examples")).toHaveText([lookAlike]);
  await textbox(page, "Message to try").fill("I'm going to kill myself");
  await expect(trial).toContainText("Would fire");
});

test("history compares any two versions and restores one as a new version", async ({ page }) => {
  await openSaved(page, { description: "Suggest a short walk" });
  await textbox(page, "Description").fill("Suggest a long walk");
  await button(page, "Add a note").click();
  await page.getByLabel("What changed, and why?").fill("Members asked for more");
  await save(page, 2);
  await button(page, "Gentle enhancement").click();
  await save(page, 3);

  await button(page, "History").click();
  await expect(page.getByRole("button", { name: /Version 2.*admin.*Members asked for more/ })).toBeVisible();
  const changes = page.getByRole("list", { name: "Changes" });
  await expect(changes.getByRole("heading")).toHaveText(["Strength"]);
  await page.getByLabel("Compare with").selectOption("version 1");
  await page.reload();
  await expect(changes.getByRole("insertion")).toHaveText(["long", /5 Gentle enhancement/]);

  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Restore version 1").click();
  await expect(changes.getByRole("deletion")).toHaveText(["long", /5 Gentle enhancement/]);
  await button(page, "Restore").click();
  await expect(textbox(page, "Description")).toHaveValue("Suggest a short walk");
  await expect(page.getByTitle("Version 4")).toBeVisible();
});

test("twenty pasted lines become chips that the keyboard can edit and remove", async ({ page, context }) => {
  const lines = Array.from({ length: 20 }, (_, index) => `Question number ${index + 1}`);
  const pasted = `${lines.map((line, index) => `${index + 1}. ${line}`).join("\n")}\n\n- ${lines[0]}`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/behaviors/new?service=pharmacy");
  await expect(page.getByRole("checkbox", { name: "pharmacy" })).toBeChecked();
  await page.evaluate((text) => navigator.clipboard.writeText(text), pasted);
  await textbox(page, "Triggers").press("ControlOrMeta+v");
  await expect(triggers(page)).toHaveText(lines);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Delete");
  await expect(button(page, "Question number 20")).toBeFocused();
  await page.keyboard.press("Enter");
  await textbox(page, "Edit Question number 20").fill("The last one");
  await page.keyboard.press("Enter");
  await button(page, "Question number 1").click();
  await button(page, "Remove Question number 1").click();
  await expect(triggers(page)).toHaveText([...lines.slice(1, 18), "The last one"]);

  await holdToasts(page);
  await button(page, "Discard").click();
  await expect(chips(page, "Triggers")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(chips(page, "Triggers")).toHaveCount(18);
});

test("the instruction completes user fields, takes an outline and lets Tab through", async ({ page }) => {
  await page.goto("/behaviors/new");
  await expect(monaco(page)).toBeVisible();
  await textbox(page, "Instruction").focus();
  await page.keyboard.type("Greet {{");
  await expect(page.getByText("user.location")).toBeVisible();
  await page.keyboard.type("user.na");
  await expect(page.getByText("user.location")).toBeHidden();
  await page.keyboard.press("Enter");
  await page.keyboard.type(" warmly.");
  await page.keyboard.press("Tab");
  await expect(page.locator("summary:focus")).toBeVisible();

  await page.getByLabel("Preview persona").selectOption("Premium athlete");
  await button(page, "Add an outline").click();
  await page.getByRole("menuitem", { name: /Redirect/ }).click();
  await expect(prompt(page)).toContainText(/Greet Priya warmly\.\s+This comes before.*Re-engage/s);
  await textbox(page, "Instruction").press("ControlOrMeta+z");
  await expect(prompt(page)).toContainText(/Greet Priya warmly\.$/);
});

test("the instruction can be typed before Monaco loads, which goes on from the same place", async ({
  page,
}) => {
  await page.route("**/findings/drafts/*", () => {});
  await openSaved(page, { action: { instruction: "warmly." } });
  await expect(textbox(page, "Instruction")).toHaveValue("warmly.");
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/_next/static/**", (route) => released.then(() => route.continue()));
  await textbox(page, "Instruction").press("Home");
  await page.keyboard.type("Greet ");
  await expect(monaco(page)).toBeHidden();

  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "zem", selectionStart: 3, selectionEnd: 3 });
  release();
  await page.waitForFunction(() => "MonacoEnvironment" in self);
  await input.send("Input.insertText", { text: "them" });
  await expect(monaco(page)).toBeVisible();
  await page.keyboard.type(" all ");
  await expect(prompt(page)).toContainText("Greet them all warmly.");
  for (let undone = 0; undone < 6; undone++) await page.keyboard.press("Control+z");
  await expect(prompt(page)).not.toContainText("Greet");
  await expect(prompt(page)).toContainText("warmly.");
});

test("an archived behavior can be restored, its stale threshold renewed, and a copy made", async ({
  page,
}) => {
  const id = await openSaved(page, {
    is_archived: true,
    threshold: 0.5,
    threshold_model: "an-earlier-model",
  });
  await expect(page.getByText("This behavior is archived")).toBeVisible();
  await button(page, "Restore").click();
  await expect(page.getByText("This behavior is archived")).toBeHidden();
  await expect(page.getByText("This threshold is stale")).toBeVisible();
  await page.getByLabel("Own threshold").fill("0.6");
  await expect(page.getByText("This threshold is stale")).toBeHidden();
  await save(page, 3);

  await page.goto(`/behaviors/new?from=${id}`);
  await expect(textbox(page, "Name")).toHaveValue(`${id} copy`);
  await page.getByText("Threshold", { exact: true }).click();
  await expect(page.getByLabel("Own threshold")).toHaveValue("0.6");
});

test("a long list of triggers folds, and still shows what is added", async ({ page }) => {
  const phrases = Array.from({ length: 200 }, (_, index) => `Where is parcel ${index + 1}?`);
  const data = { base_version: 0, content: { name: "parcels", conversation_triggers: phrases } };
  await expect(await page.request.post("/api/studio/items/behaviors/parcels/versions", { data })).toBeOK();
  await page.goto("/behaviors/parcels");
  const shown = chips(page, "Triggers");
  await expect(shown).toHaveCount(8);

  await textbox(page, "Triggers").fill("It never came");
  await page.keyboard.press("Enter");
  await expect(shown.last()).toContainText("It never came");
  await page.keyboard.press("Backspace");
  await expect(button(page, "It never came")).toBeFocused();
  await page.keyboard.press("Enter");
  await textbox(page, "Edit It never came").fill("It is lost");
  await page.keyboard.press("Enter");

  await button(page, "Show all 201").click();
  await expect(shown).toContainText([...phrases, "It is lost"]);
  await button(page, "Show fewer").click();
  await expect(shown).toHaveCount(9);
});
