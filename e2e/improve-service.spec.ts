import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import Papa from "papaparse";
import { button, region, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

test.use({ example: false });

const FOLDER = "bench/data/first-drafts/shop";

async function rowsOf(file: string) {
  const text = await readFile(`${FOLDER}/${file}`, "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

async function writeFirstDraft(page: Page) {
  const save = async (path: string, content: object) =>
    expect(
      await page.request.post(`/api/studio/items/${path}/versions`, { data: { content, base_version: 0 } }),
    ).toBeOK();
  await save("services/shop", { name: "Shop" });
  const triggers = await rowsOf("triggers.csv");
  for (const { behavior: name, kind } of await rowsOf("behaviors.csv")) {
    await save(`behaviors/${name}`, {
      name,
      applied_to_services: ["shop"],
      conversation_triggers: triggers
        .filter(({ behavior }) => behavior === name)
        .map(({ trigger }) => trigger),
      ...(kind === "override" && { stop: 1, tags: { category: "safety", priority: "critical" } }),
    });
  }
}

function csvFile(name: string, rows: object[]) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(Papa.unparse(rows)) };
}

/** A run on a file teaches nothing, so no message in it can be learnt word for word. */
async function rightInRun(page: Page, rows: object[]) {
  const tabs = page.getByRole("navigation", { name: "Pages of this area" });
  await tabs.getByRole("link", { name: "Runs" }).click();
  await button(page, "New run").click();
  await page.getByLabel("What to run").selectOption("file");
  await page.getByLabel("Messages or transcripts").setInputFiles(csvFile("unseen.csv", rows));
  await button(page, `Run ${rows.length} messages`).click();
  const figure = await page.getByText(`of ${rows.length} labelled turns`).innerText();
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Tests" }).click();
  return Number.parseInt(figure, 10);
}

test("a first draft goes from its first run to a clearly better one without leaving Tests", async ({
  page,
}) => {
  await writeFirstDraft(page);
  const dialog = page.getByRole("dialog");
  const figure = (name: string) => region(page, "Score").getByRole("button", { name });
  const accuracy = async () => Number(/(\d+)%/.exec(await figure("Accuracy").innerText())?.[1]);
  async function wrong() {
    const [, right, scored] = /(\d+) of (\d+) right/.exec(await figure("Accuracy").innerText()) ?? [];
    return Number(scored) - Number(right);
  }
  const messages = await rowsOf("cases.csv");
  const [seen, unseen] = [0, 1].map((half) => messages.filter((_, place) => place % 2 === half));
  await page.goto("/tests");
  const unseenAtFirst = await rightInRun(page, unseen);
  let [first, wrongAtFirst] = [0, 0];

  await test.step("an uploaded file is mapped, kept and run", async () => {
    await button(page, "Add tests").click();
    const cases = seen.map(({ text, behavior }) => ({
      Wanted: behavior,
      Message: text,
    }));
    await dialog.getByLabel("Or a file").setInputFiles(csvFile("customers.csv", cases));
    await dialog.getByLabel("Column of what should apply").selectOption({ label: "Wanted" });
    await button(page, `Add ${cases.length} tests`).click();
    await expect(figure("Accuracy")).toContainText(`of ${cases.length} right`);
    await expect(figure("Since the last run")).toContainText("This is the first run");
    [first, wrongAtFirst] = [await accuracy(), await wrong()];
  });

  await test.step("a wrong row offers previewed fixes, and one click undoes one", async () => {
    await button(page, "Fix").first().click();
    const offer = dialog.getByRole("region").first();
    await expect(offer).toContainText(/Fixes \d+.*breaks \d+/);
    await offer.getByRole("button", { name: "Apply" }).click();
    await offer.getByRole("button", { name: "Undo" }).click();
    await expect(offer.getByRole("button", { name: "Apply" })).toBeEnabled();
    await button(page, "Done").click();
    await expect(page.getByText("On your drafts, with no chat model")).toBeAttached();
    await expect.poll(accuracy).toBe(first);
  });

  await test.step("Improve's proposals leave no safeguard missed, and cost nothing on messages that it never saw", async () => {
    await button(page, "Improve").click();
    await expect(dialog).toContainText(/About \d+ points? on new messages/);
    for (const proposal of await dialog.getByRole("region").all()) {
      await proposal.getByRole("button", { name: "Apply" }).click();
      await expect(proposal).toContainText("Saved to the drafts");
    }
    await button(page, "Done").click();
    await expect(page.getByText("On your drafts, with no chat model")).toBeAttached();
    await expect(figure("Missed safeguards")).toContainText("Missed safeguards 0");
    const unseenNow = await rightInRun(page, unseen);
    test.info().annotations.push({ type: "unseen", description: `${unseenAtFirst} to ${unseenNow}` });
    expect(unseenNow).toBeGreaterThanOrEqual(unseenAtFirst);
  });

  await test.step("the other wrong rows are fixed at once, and counted apart", async () => {
    await figure("Accuracy").click();
    await page.getByRole("checkbox", { name: "Select all" }).check();
    await page.getByRole("button", { name: /^Fix \d+$/ }).click();
    const offer = dialog.getByRole("region", { name: /^Add \d+ triggers/ });
    await offer.getByRole("button", { name: "Apply" }).click();
    await expect(offer).toContainText("Saved to the drafts");
    await button(page, "Done").click();
    await expect.poll(wrong).toBeLessThan(wrongAtFirst / 3);
    await expect(figure("Accuracy")).toContainText("learnt word for word");
    expect(await accuracy()).toBeGreaterThanOrEqual(first + 15);
    expect(await rightInRun(page, unseen)).toBeGreaterThan(unseenAtFirst);
  });

  await test.step("a typed test is kept, and the editor counts it", async () => {
    await button(page, "Add tests").click();
    await textbox(page, "Messages").fill("Has my parcel left the warehouse?");
    await dialog.getByLabel("Should apply").selectOption({ label: "order-status" });
    await button(page, "Add 1 test").click();
    await expect(page.getByText("Added 1 test to My tests")).toBeVisible();
    await page.goto("/behaviors/order-status");
    await expect(region(page, "Its tests")).toContainText(/Tests: \d+ of \d+ right/);
  });
});
