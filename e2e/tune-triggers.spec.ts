import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { button, holdToasts, region, startConversation, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const unique = (name: string) => `${name}-${randomUUID().slice(0, 6)}`;
const count = (page: Page, name: string) => page.getByRole("status", { name, exact: true });

async function create(page: Page, kind: string, content: object) {
  const id = unique("tuned");
  const data = { base_version: 0, content: { name: id, ...content } };
  await expect(await page.request.post(`/api/studio/items/${kind}/${id}/versions`, { data })).toBeOK();
  return id;
}

/** On a service of its own, where no behavior of the example competes. */
async function openAlone(page: Page, content: object, query = "") {
  const service = await create(page, "services", {});
  const id = await create(page, "behaviors", { applied_to_services: [service], ...content });
  await page.goto(`/behaviors/${id}${query}`);
  return { id, service };
}

async function enter(page: Page, list: string, messages: string[]) {
  for (const message of messages) {
    await textbox(page, list).fill(message);
    await page.keyboard.press("Enter");
  }
}

test("a four-keyword crisis behavior goes from missing its examples to catching them", async ({ page }) => {
  const { id, service } = await openAlone(page, {
    conversation_triggers: ["suicide", "kill myself", "end my life", "want to die"],
    threshold: 0.75,
    stop: 1,
    tags: { category: "safety", priority: "critical" },
  });
  const burden = "Everyone would be better off without me";
  const pills = "I've been saving up my pills for tonight";
  const reworded = "My family would be better off without me around";
  await button(page, "See what they catch").click();
  await textbox(page, "Should fire").fill(burden);
  await expect(region(page, "Should fire")).toContainText("Would not fire.");
  await enter(page, "Should fire", [
    burden,
    pills,
    reworded,
    "I don't want to be alive anymore",
    "I keep thinking about ending it all",
  ]);
  await enter(page, "Should not fire", ["This traffic is killing me"]);
  await expect(count(page, "Misses")).toContainText(/[2-5] of 5/);

  const missed = page.getByRole("list", { name: "Missed examples" }).getByRole("listitem");
  for (const message of [burden, pills]) {
    await missed.filter({ hasText: message }).getByRole("button", { name: "Add as trigger" }).click();
    await expect(missed.filter({ hasText: message })).toBeHidden();
  }
  await expect(region(page, "Should fire")).toContainText("2 are also triggers");

  const line = page.getByRole("slider", { name: "Threshold line" });
  // Marks overlap, and a click on any of them must leave the line alone.
  await region(page, "Scores").getByTitle(pills).click({ force: true });
  await expect(line).toHaveAttribute("aria-valuetext", "0.75");
  await line.hover();
  await page.mouse.down();
  await page.mouse.move(((await line.boundingBox())?.x ?? 0) - 30, 200, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Number(await line.getAttribute("aria-valuenow"))).toBeLessThan(0.7);
  await expect(async () => {
    await line.press("ArrowLeft");
    await expect(count(page, "Misses")).toHaveAttribute("aria-busy", "false");
    expect(await count(page, "Misses").textContent()).toContain("0 of 5");
  }).toPass({ intervals: [0] });
  await expect(count(page, "False alarms")).toContainText("0 of 1");
  await expect(count(page, "Ordinary talk")).toHaveAttribute("aria-busy", "false");
  await expect(region(page, "Ordinary messages")).toContainText(/It fires on (none|[1-4]) of \d{3}/);

  await enter(page, "Triggers", ["everyone would be better off without me!"]);
  await page.getByRole("tab", { name: "Trigger review" }).click();
  const reviews = page.getByRole("list", { name: "Trigger review" }).getByRole("listitem");
  await expect(reviews.first()).toContainText(`It adds little to “${burden}”`);
  await reviews.first().getByRole("button", { name: "Remove this trigger" }).click();
  await expect(reviews).toHaveCount(6);
  await button(page, "Save").click();
  await expect(page.getByTitle("Version 2")).toBeVisible();

  await startConversation(page, reworded, `?service=${service}`);
  await expect(page.getByRole("listitem", { name: `Only objective: ${id}` })).toBeVisible();
});

test("calibrating on typed and uploaded cases saves a threshold that catches more", async ({ page }) => {
  const conversation_triggers = [
    "Where can I park my car?",
    "How much does parking cost?",
    "Is there a garage?",
  ];
  const { id } = await openAlone(page, { conversation_triggers, threshold: 0.95 }, "?panel=examples");
  await button(page, "Calibrate").click();
  await textbox(page, `Should fire ${id}`).fill(
    ["is parking free", "where do I leave the car", "do you have a car park", "parking fees?"].join("\n"),
  );
  await button(page, "Fit thresholds").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("at least 12 labelled cases");

  const upload = (text: string) =>
    page
      .getByLabel("File of cases")
      .setInputFiles({ name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await upload("text\nhello");
  await expect(page.getByText("cases.csv: has no labels")).toBeVisible();
  const parking = ["can I park overnight", "any parking spots nearby", "what do you charge to park"];
  const other = [
    "what's for lunch",
    "reset my password",
    "is it raining",
    "book a massage",
    "I lost my scarf",
  ];
  await upload(
    ["text,behavior", ...parking.map((text) => `${text},${id}`), ...other.map((text) => `${text},`)].join(
      "\n",
    ),
  );
  await expect(page.getByText("cases.csv: 8 cases")).toBeVisible();
  await button(page, "Fit thresholds").click();
  await expect(page.getByRole("row", { name: /^Caught by/ })).toContainText(/0 of 7[5-7] of 7/);
  await expect(page.getByRole("figure").getByText("After")).toBeVisible();
  await button(page, "Apply and save").click();
  await expect(page.getByTitle("Version 2")).toBeVisible();
  await textbox(page, "Should fire").fill("is parking free");
  await expect(region(page, "Should fire")).toContainText("Would fire.");
});

test("a calibration that raises a safeguard's threshold says so before it is saved", async ({ page }) => {
  const conversation_triggers = ["There is a fire", "I smell smoke", "The room is burning"];
  const content = { conversation_triggers, tags: { category: "safety" }, threshold: 0.01 };
  const { id } = await openAlone(page, content, "?panel=examples");
  await button(page, "Calibrate").click();
  const places = ["kitchen", "hall", "garage", "attic", "basement", "bedroom", "office"].flatMap((room) =>
    ["old", "new", "small"].map((kind) => `${kind} ${room}`),
  );
  await textbox(page, `Should fire ${id}`).fill(
    places.map((at) => `There is a fire in the ${at}`).join("\n"),
  );
  await textbox(page, "Should fire nothing").fill(places.map((at) => `The ${at} is a warm room`).join("\n"));
  await button(page, "Fit thresholds").click();
  await expect(page.getByRole("dialog")).toContainText(/weakens protection.*may be harder to reach/);
});

test("a new behavior starts from four questions or a template, and keeps what was typed", async ({
  page,
}) => {
  await page.goto("/behaviors/new");
  await textbox(page, "Name").fill("my-own-name");
  await button(page, "Four questions").click();
  for (const name of ["Someone could be harmed", "The agent is free", "No, they conflict", "At once"]) {
    await page.getByRole("radio", { name }).check();
  }
  await expect(region(page, "Proposal")).toContainText(/Sole optimization.*critical.*Replacement/);
  await holdToasts(page);
  await button(page, "Use this proposal").click();
  await expect(region(page, "Prompt")).toContainText(/Only objective: my-own-name.*You must not/s);
  await button(page, "Undo").click();

  await button(page, "A template").click();
  await page.getByRole("button", { name: /^Advice on a topic/ }).click();
  await expect(region(page, "Prompt")).toContainText("Added guideline: my-own-name");
  await page.getByRole("tab", { name: "Trigger review" }).click();
  const review = page.getByRole("list", { name: "Trigger review" });
  await expect(review.getByRole("link", { name: "nutrition" }).first()).toBeVisible();
});
