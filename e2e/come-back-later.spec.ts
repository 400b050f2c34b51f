import { button, region } from "./support/controls";
import { playgroundOf } from "./support/playground";
import { expect, test } from "./support/studio";

const REFILL = "Could you refill my lisinopril?";
const FACT = "Has had a mix-up with a dose before";

test("a persona's second conversation is handled differently because of the first", async ({ page }) => {
  const { take, turn } = playgroundOf(page);
  await page.goto("/playground?service=pharmacy&persona=retiree-on-several-medicines");
  await take(1, REFILL);
  await expect(turn(1).getByText("refill", { exact: true })).toBeVisible();
  await expect(turn(1)).not.toContainText("extra-care-with-doses");
  await expect(button(page, "Come back later")).toBeHidden();

  await take(2, "I think I took my blood pressure pills twice this morning");
  await expect(turn(2)).toContainText(`Remembers: ${FACT}`);
  await take(3, "I'm feeling really dizzy");
  await expect(turn(3)).toContainText("Calls a person");
  await expect(region(page, "Trace")).toContainText("Escalation to On-call clinician");

  await button(page, "Come back later").click();
  await expect(page.getByText("The user is back after")).toContainText(FACT);
  await expect(turn(1)).toBeHidden();
  await take(1, REFILL);
  await expect(turn(1)).toContainText("extra-care-with-doses");
  await expect(turn(1)).not.toContainText("medication-error");
});

test("Tests shows accuracy by confidence, and the paths that its conversations take", async ({ page }) => {
  await page.goto("/tests?service=coach&picture=confidence");
  await expect(page.getByRole("dialog")).toContainText(/the selector was right on \d+ of \d+/);
  await page.keyboard.press("Escape");
  await button(page, "Paths").click();
  await expect(page.getByRole("img", { name: /^Paths\..*sleep to billing: 1/ })).toBeVisible();
});
