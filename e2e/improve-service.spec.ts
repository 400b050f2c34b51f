import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import Papa from "papaparse";
import { button, region, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

test.use({ example: false });

const FOLDER = "bench/data/first-drafts/hotel";
const SLOW = { timeout: 90_000 };

async function rowsOf(file: string) {
  const text = await readFile(`${FOLDER}/${file}`, "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

async function writeFirstDraft(page: Page) {
  const save = async (path: string, content: object) =>
    expect(
      await page.request.post(`/api/studio/items/${path}/versions`, { data: { content, base_version: 0 } }),
    ).toBeOK();
  await save("services/hotel", { name: "Hotel" });
  const triggers = await rowsOf("triggers.csv");
  for (const { behavior: name, kind } of await rowsOf("behaviors.csv")) {
    await save(`behaviors/${name}`, {
      name,
      applied_to_services: ["hotel"],
      conversation_triggers: triggers
        .filter(({ behavior }) => behavior === name)
        .map(({ trigger }) => trigger),
      ...(kind === "override" && { stop: 1, tags: { category: "safety", priority: "critical" } }),
    });
  }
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
  let [first, wrongAtFirst] = [0, 0];

  await test.step("an uploaded file is mapped, kept and run", async () => {
    await page.goto("/tests");
    await button(page, "Add tests").click(SLOW);
    const cases = (await rowsOf("cases.csv")).map(({ text, behavior }) => ({
      Wanted: behavior,
      Message: text,
    }));
    await dialog
      .getByLabel("Or a file")
      .setInputFiles({ name: "guests.csv", mimeType: "text/csv", buffer: Buffer.from(Papa.unparse(cases)) });
    await dialog.getByLabel("Column of what should apply").selectOption({ label: "Wanted" });
    await button(page, `Add ${cases.length} tests`).click();
    await expect(figure("Accuracy")).toContainText(`of ${cases.length} right`, SLOW);
    await expect(figure("Since the last run")).toContainText("This is the first run");
    [first, wrongAtFirst] = [await accuracy(), await wrong()];
  });

  await test.step("a wrong row offers previewed fixes, and one click undoes one", async () => {
    await button(page, "Fix").first().click();
    const offer = dialog.getByRole("region").first();
    await expect(offer).toContainText(/Fixes \d+.*breaks \d+/, SLOW);
    await offer.getByRole("button", { name: "Apply" }).click();
    await offer.getByRole("button", { name: "Undo" }).click();
    await expect(offer.getByRole("button", { name: "Apply" })).toBeEnabled();
    await button(page, "Done").click();
    await expect.poll(accuracy, SLOW).toBe(first);
  });

  await test.step("Improve's proposals are taken, and tests that became triggers are counted apart", async () => {
    await button(page, "Improve").click();
    await expect(dialog.getByRole("region").first()).toContainText(/Add \d+ triggers.*on new messages/, SLOW);
    for (const proposal of await dialog.getByRole("region").all()) {
      await proposal.getByRole("button", { name: "Apply" }).click();
      await expect(proposal).toContainText("Saved to the drafts");
    }
    await button(page, "Done").click();
    await expect(figure("Accuracy")).toContainText("learnt word for word", SLOW);
    await expect.poll(wrong, SLOW).toBeLessThan(wrongAtFirst / 3);
    expect(await accuracy()).toBeGreaterThan(first);
    await expect(figure("Missed safeguards")).toContainText("Missed safeguards 0");
  });

  await test.step("a typed test is kept, and the editor counts it", async () => {
    await button(page, "Add tests").click();
    await textbox(page, "Messages").fill("Could we have a table for breakfast at seven?");
    await dialog.getByLabel("Should apply").selectOption({ label: "breakfast-info" });
    await button(page, "Add 1 test").click();
    await expect(page.getByText("Added 1 test to My tests")).toBeVisible();
    await page.goto("/behaviors/breakfast-info");
    await expect(region(page, "Its tests")).toContainText(/Tests: \d+ of \d+ right/, SLOW);
  });
});
