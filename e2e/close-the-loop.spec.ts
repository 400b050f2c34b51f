import type { Page } from "@playwright/test";
import { button, region, textbox } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

const PARKING = [
  "Where can I park my car at your office?",
  "Is there a car park near your office building?",
  "How much does parking cost at your office?",
];
const FILE = ["text", ...PARKING, "Work has me so stressed and tense lately"].join("\n");

async function runBatch(page: Page) {
  await page.goto("/tests/runs");
  await button(page, "New run").click();
  await page.getByLabel("What to run").selectOption("file");
  await page
    .getByLabel("Messages or transcripts")
    .setInputFiles({ name: "messages.csv", mimeType: "text/csv", buffer: Buffer.from(FILE) });
  await page.getByRole("combobox", { name: "Service", exact: true }).selectOption("coach");
  await page.getByRole("combobox", { name: "Run against" }).selectOption("both");
  await button(page, "Run 4 messages").click();
  await expect(region(page, "Turns that differ")).toBeVisible();
}

test("a group of unmatched messages becomes a behavior, and the next run covers it", async ({ page }) => {
  const unmatched = region(page, "Messages that nothing matched");
  // An unsaved blank draft must not take the place of the group's.
  await page.goto("/behaviors/new");
  await textbox(page, "Name").fill("unfinished");
  await runBatch(page);
  await expect(unmatched.getByRole("listitem")).toContainText("3 turns");
  await button(page, "Create a behavior").click();
  const shown = page.getByRole("list", { name: "Real messages" }).getByRole("listitem");
  await expect(shown).toHaveCount(3);
  expect((await shown.allTextContents()).sort()).toEqual(PARKING.toSorted());
  await expect(button(page, "Open in the editor")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Copy 3 real messages into the behavior" }).check();
  await button(page, "Open in the editor").click();

  await expect(page.getByRole("list", { name: "Triggers list" }).getByRole("listitem")).toHaveCount(3);
  await expect(textbox(page, "Name")).toHaveValue("");
  await textbox(page, "Name").fill("parking");
  await button(page, "Save").click();
  await expect(page.getByTitle("Version 1")).toBeVisible();

  await runBatch(page);
  await expect(unmatched).toContainText("Every message matched a behavior.");
  const differing = page.getByRole("table", { name: "Turns that differ" });
  await expect(differing.getByText("parking", { exact: true })).toHaveCount(3);
  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  expect((await download).suggestedFilename()).toMatch(/^batch-run-\d+\.csv$/);

  await differing.getByRole("button").first().click();
  await expect(page.getByRole("table", { name: "Scores" })).toContainText("Applied");
  await button(page, "Open in playground").click();
  await expect(page).toHaveURL(/\/playground\/\w+/);
  await playgroundOf(page).saved(1);
  await button(page, "Save as scenario").click();
  await expect(page.getByRole("checkbox", { name: "Copy 1 real message" })).not.toBeChecked();

  await page.goto("/insights");
  await expect(page.getByText("No traffic in the last 30 days")).toBeVisible();
});

test("a cancelled run claims nothing about turns that it never reached", async ({ page }) => {
  const conversations = Array.from({ length: 3000 }, (_, id) => ({
    id: `${id}`,
    turns: [{ role: "user", text: `Question ${id}` }],
  }));
  const data = { file: "many.csv", service_id: "coach", against: "both", conversations };
  const { number } = await (await page.request.post("/api/studio/batches", { data })).json();
  await page.request.post(`/api/studio/batches/${number}/cancel`, { data: {} });
  await page.goto(`/batches/${number}?side=drafts`);
  await expect(page.getByText("No turn was reached")).toBeVisible();
  await expect(page.getByText(/Every message matched|chose the same/)).toHaveCount(0);
});
