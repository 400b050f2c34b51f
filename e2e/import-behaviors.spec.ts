import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { button, region, textbox } from "./support/controls";
import { expect, signInAs, test } from "./support/studio";

const choice = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const unique = () => `t${Date.now().toString(36)}`;

async function pick(page: Page, name: string, text: string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function paste(page: Page, text: string) {
  await textbox(page, "Or paste").fill(text);
  await button(page, "Read pasted text").click();
}

test("a spreadsheet is mapped, previewed and imported, and its drafts are finished in the library", async ({
  page,
}) => {
  const tag = unique();
  const dialog = page.getByRole("dialog");
  const sheet = [
    "Name;Heard at the desk;Instruction;Stop;Approved",
    `${tag}-parking;Where do I park?;Name the garage.;;yes`,
    `${tag}-towels;I need more towels;Send housekeeping.;;yes`,
    `${tag}-broken;Hello;Wave.;9;`,
    "sleep;;Say good night.;;",
  ].join("\r\n");
  await signInAs(page, "designer");
  await page.goto("/import");

  await test.step("nothing is overwritten or dropped unseen", async () => {
    await pick(page, "desk.csv", sheet);
    await expect(choice(page, "Format of desk.csv")).toContainText("Recognised: Spreadsheet");
    await choice(page, "What “Heard at the desk” holds").selectOption("Trigger");
    await button(page, "Next: Preview").click();
    await expect(region(page, "Invalid")).toContainText("row 4: Stop");
    await expect(region(page, "Not carried over")).toContainText("Approved is ignored");
    await expect(region(page, "New")).toContainText("1 trigger");
    await expect(page.getByText("2 × It is applied to no service.")).toBeVisible();
    await expect(button(page, "Import as drafts")).toBeDisabled();
    await choice(page, "What to do with sleep").selectOption("keep");
    await expect(button(page, "Import as drafts")).toBeEnabled();
  });

  await test.step("a save in the meantime stops the import, and it can be confirmed again", async () => {
    const data = { content: { name: tag }, base_version: 0 };
    await expect(await page.request.post(`/api/studio/items/personas/${tag}/versions`, { data })).toBeOK();
    await button(page, "Import as drafts").click();
    await expect(region(page, "Import").getByRole("alert")).toContainText("nothing was imported");
    await button(page, "Import as drafts").click();
    await expect(page.getByRole("heading", { name: "Imported 2 behaviors" })).toBeVisible();
  });

  await test.step("the queue steps through the drafts, and the raw view follows the schema", async () => {
    const queue = page.getByRole("navigation", { name: "Incomplete drafts" });
    await link(page, "Complete the drafts").click();
    await link(page, "Open them one by one").click();
    await expect(queue).toContainText("It is applied to no service.");
    await button(page, "Raw JSON").click();
    const problems = dialog.getByRole("status", { name: "Problems" });
    await expect(problems).toContainText("It fits the schema.");
    await textbox(page, "Behavior as JSON").focus();
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.press("End");
    await page.keyboard.type('"overr');
    await expect(problems).toContainText("Line 1");
    await expect(dialog.getByRole("listbox")).toContainText("overrides_instructions");
    await page.keyboard.press("Escape");
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.press("Shift+End");
    await page.keyboard.insertText('{"instruction": "Twice.",');
    await expect(problems).toContainText("repeats action.instruction");
    await expect(button(page, "Apply to the form")).toBeDisabled();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(
      JSON.stringify({
        name: `${tag}-parking`,
        triggers: ["Where do I park?"],
        instruction: "Name the garage.",
        description: "Cars",
      }),
    );
    await button(page, "Apply to the form").click();
    await expect(textbox(page, "Description")).toHaveValue("Cars");
    await button(page, "Save and next").click();
    await expect(textbox(page, "Name")).toHaveValue(`${tag}-towels`);
  });

  await test.step("a selection is assigned, tagged, waived, offered for review and discarded", async () => {
    const act = (name: string) =>
      region(page, "Selection").getByRole("button", { name, exact: true }).click();
    const confirm = async (name: string | RegExp) => {
      await dialog.getByRole("button", { name }).click();
      await expect(dialog).toBeHidden();
    };
    const rows = page.getByRole("row").filter({ hasText: tag });
    await page.goto(`/behaviors?q=${tag}`);
    await page.getByRole("checkbox", { name: "Select all 2" }).check();
    await act("Assign services");
    await dialog.getByRole("checkbox", { name: "pharmacy", exact: true }).check();
    await confirm("Assign");
    await expect(rows).toContainText(["pharmacy", "pharmacy"]);
    await act("Set details");
    await choice(page, "Priority").selectOption("low");
    await confirm("Set details");
    await expect(rows).toContainText(["low", "low"]);
    await act("Instructions");
    await textbox(page, `Instruction of ${tag}-towels`).fill("Send two towels.");
    await confirm("Cancel");
    await act("Instructions");
    await confirm("Save 1 instruction");
    await act("Waive");
    await dialog.getByRole("checkbox", { name: /few triggers/i }).check();
    await textbox(page, "Why are they acceptable?").fill("A pilot");
    await confirm("Waive 2 findings");
    await act("Submit");
    await expect(dialog).toContainText("Submit 2 drafts");
    await confirm("Cancel");
    await act("Discard");
    await expect(region(page, "Archived, as no version is live")).toContainText(`${tag}-towels`);
    await confirm("Discard");
    await expect(button(page, "Show 2 archived")).toBeVisible();
  });

  await test.step("a lossy export needs a yes", async () => {
    await button(page, "Export").click();
    await expect(dialog).toContainText("No content is lost");
    await choice(page, "Format").selectOption("Amigo flat");
    await expect(region(page, "Protections that are lost")).toBeVisible();
    await expect(dialog.getByRole("button", { name: "Export" })).toBeDisabled();
    await dialog.getByRole("checkbox").check();
    const download = page.waitForEvent("download");
    await dialog.getByRole("button", { name: "Export" }).click();
    expect((await download).suggestedFilename()).toBe("drafts-amigo-behaviors.json");
    expect(await readFile(await (await download).path(), "utf8")).toContain("medical-emergency");
  });
});

test("a pasted prompt becomes a service with no line lost, and a transcript a conversation", async ({
  page,
}) => {
  const tag = unique();
  await page.goto("/import");
  await paste(
    page,
    `You are a receptionist.\n\nNever quote a price.\nIf a guest asks about ${tag}, name the garage.`,
  );
  await textbox(page, "Name of the service").fill(tag);
  await page.getByRole("checkbox", { name: "Lock line 3" }).check();
  await choice(page, "Section of line 4").selectOption("Draft behavior");
  await expect(page.getByText("3 of 3 lines placed. None is lost.")).toBeVisible();
  await button(page, "Next: Preview").click();
  await button(page, "Import as drafts").click();
  await expect(page.getByRole("heading", { name: "Imported 1 service and 1 behavior" })).toBeVisible();

  await button(page, "Import more").click();
  await paste(page, "User: Where do I park?\nAssistant: In the garage.\nUser: Thanks");
  await choice(page, "Transcripts run on").selectOption(tag);
  await button(page, "Import as drafts").click();
  await link(page, "Where do I park?").click();
  await expect(page.getByText("2 turns left to play")).toBeVisible();
});

test("a zip of intents, a sheet and a prompt come in together, on the prompt's service", async ({ page }) => {
  const tag = unique();
  const json = (value: unknown) => strToU8(JSON.stringify(value));
  const files = {
    "agent.zip": zipSync({
      "agent.json": json({ language: "en" }),
      "intents/a.json": json({ name: `${tag}-spa`, contexts: [], responses: [] }),
      "intents/a_usersays_en.json": json([{ data: [{ text: "Is the spa open?" }] }]),
    }),
    "desk.csv": `Procedure,Customer says,What the agent does\n${tag}-taxi,I need a taxi,Call one.`,
    "desk.txt": "You are a receptionist.\n{% if member %}\nOffer a late checkout.\n\n{% endif %}",
  };
  await page.goto("/import");
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await chooser).setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    })),
  );
  await expect(choice(page, "Format of agent.zip")).toContainText("Recognised: Dialogflow ES export");
  await button(page, "Next: Prompt lines").click();
  await expect(page.getByText("4 of 4 lines placed. None is lost.")).toBeVisible();
  await textbox(page, "Name of the service").fill(tag);
  await button(page, "Next: Preview").click();
  await expect(choice(page, "Service for behaviors that have none")).toHaveValue(tag);
  await button(page, "Import as drafts").click();
  await expect(page.getByRole("heading", { name: "Imported 1 service and 2 behaviors" })).toBeVisible();
  await page.goto(`/behaviors?q=${tag}-taxi`);
  await expect(
    page
      .getByRole("row")
      .filter({ hasText: `${tag}-taxi` })
      .getByText(tag, { exact: true }),
  ).toBeVisible();
});
