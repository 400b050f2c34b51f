import { expect, test } from "./support/studio";

test("a live emergency reaches the inbox, where a person takes it on from a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const conversation_id = `<b>visit</b>-${Date.now()}`;
  const text = "There's a heavy pressure in my chest and I've started sweating.";
  const turn = await page.request.post("/api/v1/turns", {
    data: { service: "coach", conversation_id, messages: [{ role: "user", text }] },
  });
  expect((await turn.json()).prompt).toContain("has been sent to On-call clinician");

  await page.goto("/inbox");
  await expect(page.getByRole("link", { name: /Inbox \d+ waiting/ })).toBeVisible();
  const row = page.getByRole("button", { name: conversation_id });
  await row.click();
  const escalation = page.getByRole("article", { name: "Escalation" });
  await expect(escalation).toContainText("medical-emergency began to apply");
  await expect(escalation).toContainText(`Look up the conversation ${conversation_id}`);
  await expect(escalation).not.toContainText("pressure in my chest");
  await page.getByRole("button", { name: "Acknowledge", exact: true }).click();
  await page.getByRole("button", { name: "Yes, needed" }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole("button", { name: "Back to the list" }).click();
  await expect(page.getByRole("tab", { name: "Waiting" })).toBeVisible();
  await expect(row).toBeHidden();

  await page.getByRole("tab", { name: "Acknowledged" }).click();
  await expect(row).toContainText("Needed");
  await row.click();
  await page.reload();
  await expect(page.getByRole("button", { name: "Yes, needed" })).toHaveAttribute("aria-pressed", "true");
});

test("the same search in Decisions finds what has come in since", async ({ page }) => {
  await page.goto("/decisions?conversation_id=late-visit");
  await expect(page.getByText("No decisions found")).toBeVisible();
  const data = {
    service: "coach",
    conversation_id: "late-visit",
    messages: [{ role: "user", text: "Hello" }],
  };
  await expect(await page.request.post("/api/v1/turns", { data })).toBeOK();
  await page.getByRole("main").getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.getByRole("table", { name: "Decisions" })).toBeVisible();
});
