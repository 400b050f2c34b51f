import type { Page } from "@playwright/test";
import { axeFindings } from "./support/accessibility";
import { expect, signInAs, test } from "./support/studio";

async function confirm(page: Page, action: string) {
  await page.getByRole("dialog").getByRole("button", { name: action, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function simulate(page: Page, reaction: string) {
  await page.getByLabel("How the simulated users react").selectOption(reaction);
  const done = page.waitForResponse("**/rollouts/simulation");
  await page.getByRole("button", { name: /^Simulate/ }).click();
  await done;
}

test("a rewording goes to 10% of conversations, proves better, and is completed", async ({ page }) => {
  const { behaviors } = await (await page.request.get("/api/studio/workspace")).json();
  const { content, version } = behaviors.find(({ id }) => id === "sleep");
  const reworded = {
    ...content,
    action: { ...content.action, instruction: "Offer one thing to try tonight." },
  };
  await page.request.post("/api/studio/items/behaviors/sleep/versions", {
    data: { content: reworded, base_version: version },
  });
  const releaseFor = async (conversation_id: string) => {
    const data = {
      service: "coach",
      conversation_id,
      messages: [{ role: "user", text: "I cannot fall asleep" }],
    };
    return (await (await page.request.post("/api/v1/turns", { data })).json()).release.number;
  };

  await page.goto("/behaviors/sleep");
  await page.getByRole("button", { name: "Submit…" }).click();
  await page.getByRole("button", { name: "Try on a share…" }).click();
  await expect(page.getByLabel("Share, in %")).toHaveValue("10");
  await confirm(page, "Publish");
  await expect(
    page.getByText("Release 2 serves 10% of conversations, and release 1 the rest."),
  ).toBeVisible();
  await expect(page.getByRole("heading", { name: /^Too early to tell/ })).toBeVisible();

  const ids = Array.from({ length: 30 }, (_, at) => `talk-${at}`);
  const releases: number[] = [];
  for (const id of ids) releases.push(await releaseFor(id));
  const sides = [1, 2].map((number) => releases.filter((one) => one === number).length);
  expect(sides[0]).toBeGreaterThan(sides[1]);
  expect(sides[1]).toBeGreaterThan(0);
  const row = (name: string) => page.getByRole("table", { name: "Results" }).getByRole("row", { name });
  await expect(row(`Conversations ${sides.join(" ")}`)).toBeVisible();

  await simulate(page, "Users prefer the newer");
  await expect(page.getByText("Simulated traffic", { exact: true })).toBeVisible();
  await expect(
    page.getByRole("heading", { name: /^Too early to tell: .* more conversations/ }),
  ).toBeVisible();
  await page.getByRole("button", { name: "Widen…" }).click();
  await page.getByLabel("Share, in %").fill("50");
  await confirm(page, "Widen");
  for (const _ of [1, 2]) await simulate(page, "Users prefer the newer");
  await expect(page.getByRole("heading", { name: /^The newer release is better on/ })).toBeVisible();
  await expect(row("Outcome “resolved”")).toContainText("Better");
  expect(await axeFindings(page)).toEqual([]);

  await page.getByRole("button", { name: "Complete…" }).click();
  await confirm(page, "Complete");
  await expect(page.getByText("Release 2 went to everyone, in place of release 1.")).toBeVisible();
  expect(await releaseFor(ids[releases.indexOf(1)])).toBe(2);
});

test("in the sample, a viewer sees the guard stop a worse release, and a designer ends it from the inbox", async ({
  page,
}) => {
  await signInAs(page, "viewer");
  await page.goto("/rollouts");
  await page.getByRole("button", { name: "Try one on simulated traffic" }).click();
  await expect(page.getByText("Simulated traffic", { exact: true })).toBeVisible();
  for (const _ of [1, 2]) await simulate(page, "Users dislike the newer");
  await expect(page.getByText("Paused by the guard")).toBeVisible();
  await expect(page.getByRole("button", { name: "End…" })).toBeHidden();

  await signInAs(page, "designer");
  await page.goto("/inbox");
  await expect(page.getByText(/clearly worse on unhelpful ratings/)).toBeVisible();
  await page.getByRole("link", { name: "See the rollout" }).click();
  await expect(page.getByRole("button", { name: "Resume…" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Widen…" })).toBeHidden();
  await page.getByRole("button", { name: "End…" }).click();
  await confirm(page, "End it");
  await expect(page.getByText("Release 2 served 10% of conversations")).toBeVisible();
});
