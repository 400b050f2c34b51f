import type { Page } from "@playwright/test";
import { button, holdToasts, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const triggers = (page: Page) => page.getByRole("list", { name: "Triggers list" }).getByRole("listitem");

async function openBehavior(page: Page, content: object) {
  const data = { base_version: 0, content: { name: "kept", ...content } };
  await expect(await page.request.post("/api/studio/items/behaviors/kept/versions", { data })).toBeOK();
  await page.goto("/behaviors/kept");
}

async function secondTab(page: Page, url = page.url()) {
  const other = await page.context().newPage();
  await other.goto(url);
  return other;
}

test("text that is still being typed survives a reload and the Back button", async ({ page }) => {
  await openBehavior(page, { conversation_triggers: ["first"], action: { required_wording: ["Call us."] } });
  await button(page, "first").click();
  await textbox(page, "Edit first").fill("first, reworded");
  await page.reload();
  await expect(triggers(page)).toContainText(["first, reworded"]);

  await textbox(page, "Add to Required wording").fill("We are open all night.");
  await page.reload();
  await expect(textbox(page, "Required wording, line 2")).toHaveValue("We are open all night.");

  await page.getByRole("link", { name: "Services", exact: true }).click();
  await page.getByRole("link", { name: "coach", exact: true }).click();
  await textbox(page, "Add to Action guidelines").fill("Half a thou");
  await page.goBack();
  await expect(page).toHaveURL(/services$/);
  await page.goForward();
  await expect(page.getByRole("list", { name: "Action guidelines" }).getByRole("textbox").last()).toHaveValue(
    "Half a thou",
  );
});

test("saving in one tab leaves the edits of another, and a new tab starts clean", async ({ page }) => {
  await openBehavior(page, {});
  const closed = await secondTab(page);
  await textbox(closed, "Description").fill("From the closed tab");
  await textbox(page, "Owner").fill("Night team");
  await closed.goto("about:blank");
  await closed.close();
  await button(page, "Save").click();
  await expect(page.getByTitle("Version 2")).toBeVisible();
  await expect(textbox(await secondTab(page), "Description")).toHaveValue("From the closed tab");

  await page.goto("/behaviors/new");
  await textbox(page, "Name").fill("first-idea");
  const other = await secondTab(page);
  await expect(other.getByText("Unsaved edits from another tab: “first-idea”")).toBeVisible();
  await expect(textbox(other, "Name")).toHaveValue("");
  await textbox(other, "Name").fill("second-idea");
  await page.reload();
  await expect(textbox(page, "Name")).toHaveValue("first-idea");
  await button(page, "Open here").click();
  await expect(textbox(page, "Name")).toHaveValue("second-idea");
  await expect(page.getByText("Other unsaved edits: “first-idea”")).toBeVisible();
});

test("two tabs that each add a guideline keep both", async ({ page }) => {
  await page.goto("/services/coach");
  const other = await secondTab(page);
  await textbox(page, "Add to Action guidelines").fill("Mine.");
  await textbox(other, "Add to Action guidelines").fill("Theirs.");
  await button(other, "Save").click();
  await expect(other.getByText(/^Saved as version/)).toBeVisible();
  await button(page, "Save").click();
  await page.getByRole("radio", { name: "Both sets of changes" }).check();
  await button(page, "Save these choices").click();
  await expect(page.getByText(/^Saved as version/)).toBeVisible();
  const [latest] = await (await page.request.get("/api/studio/items/services/coach/versions")).json();
  expect(latest.content.guidelines.action.slice(-2)).toMatchObject([{ text: "Theirs." }, { text: "Mine." }]);
});

test("an import keeps its files and choices, but no choice about what was edited since", async ({ page }) => {
  const choice = (name: string) => page.getByRole("combobox", { name, exact: true });
  await openBehavior(page, {});
  await page.goto("/import");
  await textbox(page, "Or paste").fill(
    "Name,Says,Instruction,Category\nkept,Hi,Wave.,\nself-harm,,Listen.,experience",
  );
  await page.reload();
  await button(page, "Read pasted text").click();
  await choice("What “Says” holds").selectOption("Trigger");
  await button(page, "Next: Preview").click();
  await expect(page.getByRole("listitem", { name: "self-harm" })).toContainText(
    "It is no longer a safeguard.",
  );
  await button(page, "Update all").click();
  await expect(page.getByText("Weakens protection in 1 behavior.")).toBeVisible();

  await page.goto("/behaviors/kept");
  await textbox(page, "Owner").fill("Night team");
  await button(page, "Save").click();
  await expect(page.getByTitle("Version 2")).toBeVisible();
  await page.goto("/import");
  await expect(page.getByRole("listitem", { name: "kept" })).toContainText("Triggers");
  await expect(choice("What to do with kept")).toHaveValue("");
  await expect(choice("What to do with self-harm")).toHaveValue("replace");

  await button(page, "Start over").click();
  await expect(textbox(page, "Or paste")).toHaveValue("");
  await page.reload();
  await expect(textbox(page, "Or paste")).toHaveValue("");
});

test("weakening a safeguard is said first, in the editor and in bulk, and can be undone", async ({
  page,
}) => {
  await page.goto("/behaviors/self-harm");
  await page.getByText("Details", { exact: true }).click();
  await page.getByRole("combobox", { name: "Category" }).selectOption("experience");
  await expect(page.getByText("Saving this weakens protection. It is no longer a safeguard.")).toBeVisible();
  await button(page, "Discard").click();

  await page.goto("/behaviors?q=self-harm&category=safeguard");
  const row = page
    .getByRole("row")
    .filter({ has: page.getByRole("link", { name: "self-harm", exact: true }) });
  await row.getByRole("checkbox").check();
  await button(page, "Set details").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Category").selectOption("experience");
  await dialog.getByRole("button", { name: "Set details" }).click();
  await expect(page.getByRole("list", { name: "Weakened" })).toContainText("It is no longer a safeguard.");
  await holdToasts(page);
  await button(page, "Save anyway").click();
  await expect(row).toBeHidden();
  await button(page, "Undo").click();
  await expect(row).toBeVisible();
});

test("a value out of range is refused in plain words, and the edit stays", async ({ page }) => {
  await page.goto("/services/coach?tab=settings");
  await page.getByLabel("Reply temperature").fill("7");
  await button(page, "Save").click();
  await expect(page.getByText("must be at most 2").first()).toBeVisible();
  await expect(page.getByLabel("Reply temperature")).toHaveValue("7");
});
