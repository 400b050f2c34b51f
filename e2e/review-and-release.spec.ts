import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, region, textbox } from "./support/controls";
import { expect, signInAs, test } from "./support/studio";

const dialog = (page: Page) => page.getByRole("dialog");

function lostPet(name: string, service: string) {
  return {
    name,
    description: "The user's pet has gone missing.",
    owner: "Care team",
    rationale: "Nobody can think about anything else while their pet is lost.",
    stop: 2,
    justification: "The usual questions can wait.",
    tags: { category: "experience", domain: "pets", priority: "high" },
    applied_to_services: [service],
    conversation_triggers: [
      "My dog ran away",
      "I can't find my cat anywhere",
      "Our puppy escaped from the yard",
    ],
    examples: ["My dog has run away and I can't find him"],
    action: { instruction: "Help them plan a search of the neighbourhood." },
    exit: { condition: "The pet is found.", phrases: [] },
    turn_limit: 4,
  };
}

async function create(page: Page, id: string, content: object, base_version = 0) {
  const data = { base_version, content };
  await expect(await page.request.post(`/api/studio/items/behaviors/${id}/versions`, { data })).toBeOK();
}

async function giveReason(page: Page, reason: string, action: string) {
  await dialog(page).getByRole("textbox").fill(reason);
  await dialog(page).getByRole("button", { name: action, exact: true }).click();
  await expect(dialog(page)).toBeHidden();
}

async function submit(page: Page, outcome: string) {
  await expect(dialog(page)).toContainText(outcome);
  await button(page, "Submit for review").click();
  await expect(page).toHaveURL(/\/changes\/\d+$/);
}

async function download(page: Page, name: string) {
  const saved = page.waitForEvent("download");
  await button(page, name).click();
  return readFile(await (await saved).path(), "utf8");
}

test("an override needs a second person to go live, and can be rolled back", async ({ page }) => {
  const name = `lost-pet-${randomUUID().slice(0, 6)}`;
  const card = page.getByRole("article", { name });
  const [{ number: before }] = await (await page.request.get("/api/studio/releases")).json();
  let changeUrl = "";

  await test.step("its author submits it, and cannot approve it", async () => {
    await create(page, name, lostPet(name, "pharmacy"));
    await page.goto(`/behaviors/${name}`);
    await expect(page.getByText("Not live · Draft v1")).toBeVisible();
    await button(page, "Submit…").click();
    await submit(page, "The checks pass");
    changeUrl = page.url();
    await expect(card).toContainText("You edited this, so another reviewer has to approve it.");
    await expect(card.getByRole("button", { name: /approve/i })).toHaveCount(0);
    await expect(button(page, "Publish…")).toBeDisabled();

    const route = `/api/studio${new URL(changeUrl).pathname}`;
    const { items } = await (await page.request.get(route)).json();
    const data = { decision: "approved", reason: "It is mine.", items };
    expect((await page.request.post(`${route}/verdicts`, { data })).status()).toBe(403);
  });

  await test.step("a reviewer reads the evidence, comments and asks for changes", async () => {
    await signInAs(page, "reviewer");
    await page.goto("/changes");
    await expect(page.getByRole("link", { name: /^Review\s*\d+\s*waiting for you$/ })).toBeVisible();
    const queued = page.getByRole("list", { name: "Changes" }).locator("> li", { hasText: name });
    await expect(queued).toContainText("It overrides base guidelines.");
    await queued.getByRole("link").click();
    await expect(card.getByRole("deletion").first()).toBeVisible();
    await expect(region(page, "Impact preview")).toContainText("An override now fires");
    await expect(region(page, "Safety suite")).toContainText("Passed");

    await textbox(page, "Messages, one a line").fill("my cat has run away");
    await button(page, "Try them").click();
    await expect(page.getByRole("list", { name: "Messages tried" })).toContainText(`Proposed${name}`);

    await button(page, "Comment on Justification").click();
    await textbox(page, "Your comment").fill("Why would a merge not do?");
    await card.getByRole("button", { name: "Comment", exact: true }).click();
    await expect(textbox(page, "Your comment")).toBeHidden();
    await expect(card.getByRole("listitem", { name: "Justification" })).toContainText("merge not do?");
    await button(page, "Ask for changes…").click();
    await giveReason(page, "Say what a merge would get wrong.", "Ask for changes");
    await expect(card).toContainText("Changes requested");
  });

  await test.step("after an edit, the reviewer reads only that, approves and publishes", async () => {
    await signInAs(page, "admin");
    await page.goto(`/behaviors/${name}`);
    await textbox(page, "Why must the base guidelines give way?").fill(
      "A merge would go on asking about goals.",
    );
    await button(page, "Save").click();
    await expect(page.getByTitle("Version 2")).toBeVisible();

    await signInAs(page, "reviewer");
    await page.goto(changeUrl);
    await expect(card).toContainText("asked for changes to its v1");
    await expect(card.getByRole("list", { name: "Fields" }).getByRole("listitem")).toHaveText([
      /^Justification/,
    ]);
    await button(page, "Approve…").click();
    await giveReason(page, "Harmless <b>and</b> clear.", "Approve");
    await button(page, "Publish…").click();
    await giveReason(page, "", "Publish");
    await expect(page).toHaveURL(/\/releases\/\d+$/);
    await expect(region(page, "Approvals")).toContainText(`${name} v2`);
    expect(await download(page, "Download report")).toContain("Harmless &lt;b&gt;and&lt;/b&gt; clear.");
  });

  await test.step("a rollback takes it out again, and the audit log has all of it", async () => {
    await page.goto(`/releases/${before}`);
    await button(page, "Roll back to this…").click();
    await expect(dialog(page)).toContainText("Removed, was v2");
    await giveReason(page, "It fires on jokes.", "Roll back");
    await expect(region(page, "Exceptions")).toContainText(`restored release ${before}`);

    await page.goto(`/audit?subject_kind=behavior&subject_id=${name}`);
    const rows = page.getByRole("table", { name: "Audit log" }).locator("tbody tr");
    await expect(rows).toHaveText([/Approved/, /Updated/, /Changes requested/, /Created/]);
    expect(await download(page, "Export CSV")).toContain("Say what a merge would get wrong.");
    await button(page, "Verify").click();
    await expect(page.getByText("The record is intact")).toBeVisible();
  });
});

test("an edit that is saved while Publish is open goes live only once it has been shown", async ({
  page,
}) => {
  const [{ content, version }] = await (
    await page.request.get("/api/studio/items/behaviors/stress/versions")
  ).json();
  const saying = (instruction: string) => ({ ...content, action: { ...content.action, instruction } });
  await create(page, "stress", saying("Offer a short walk."), version);
  const data = { title: "Reword", items: [{ kind: "behaviors", id: "stress" }] };
  const { number } = await (await page.request.post("/api/studio/changes", { data })).json();
  await page.goto(`/changes/${number}`);
  await button(page, "Publish…").click();
  await expect(button(page, "Publish")).toBeEnabled();

  await create(page, "stress", saying("Offer a short walk, or a glass of water."), version + 1);
  await button(page, "Publish").click();
  await expect(dialog(page)).toContainText("Nothing was published.");
  await expect(dialog(page)).toContainText(/stress was edited meanwhile.*glass of water/s);
  await giveReason(page, "", "Publish");
  await expect(page).toHaveURL(/\/releases\/\d+$/);
});

test.describe("in an empty workspace", () => {
  test.use({ example: false });
  test.skip(Boolean(process.env.E2E_URL), "It needs a studio of its own.");

  test("a lone admin reaches a first release, and withdraws from it", async ({ page }) => {
    await page.goto("/services/new");
    await textbox(page, "Name").fill("Helpdesk");
    await button(page, "Save").click();
    await expect(page).not.toHaveURL(/new$/);
    await create(page, "lost-pet", lostPet("lost-pet", new URL(page.url()).pathname.split("/")[2] ?? ""));

    await page.goto("/releases");
    await page.getByRole("link", { name: "See the drafts" }).click();
    await page.getByRole("checkbox", { name: "Choose all" }).check();
    await button(page, "Submit 2 drafts…").click();
    await submit(page, "nothing was tested");
    await button(page, "Self-approve all 2…").click();
    await giveReason(page, "I work alone for now.", "Approve");
    await button(page, "Publish…").click();
    await giveReason(page, "", "Publish");
    await expect(page).toHaveURL(/\/releases\/1$/);
    await expect(region(page, "Exceptions")).toContainText("I work alone for now.");

    await button(page, "Withdraw a behavior…").click();
    await dialog(page).getByRole("combobox", { name: "Behavior" }).selectOption("lost-pet");
    await expect(dialog(page)).toContainText("Helpdesk loses lost-pet");
    await giveReason(page, "It misfires.", "Withdraw now");
    await expect(region(page, "Exceptions")).toContainText("withdrew lost-pet v1");
  });
});
