import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, holdToasts, region, textbox } from "./support/controls";
import { expect, test } from "./support/studio";

const OWN = "How much does it cost";
const PARAPHRASE = "What is the price";

const SHOP = {
  prices: [OWN, "How expensive is delivery?", "Do you charge a fee?"],
  recipes: ["What can I cook tonight?", "How long do I boil an egg?", "Suggest a vegan dessert"],
  "opening-hours": ["When do you open?", "Are you closed on Sundays?"],
  parking: ["Where can I park?", "Is there a charger for electric cars?"],
};

/** A service of its own, with a need of `prices` planted among the triggers of `recipes`. */
async function openShop(page: Page) {
  const service = `shop${Date.now() % 1e6}`;
  const id = (name: string) => `${name}-${service}`;
  const save = async (path: string, content: object) =>
    expect(
      await page.request.post(`/api/studio/items/${path}/versions`, { data: { content, base_version: 0 } }),
    ).toBeOK();
  await save(`services/${service}`, { name: service });
  for (const [name, triggers] of Object.entries({ ...SHOP, recipes: [...SHOP.recipes, PARAPHRASE] })) {
    await save(`behaviors/${id(name)}`, {
      name: id(name),
      conversation_triggers: triggers,
      applied_to_services: [service],
    });
  }
  await page.goto("/behaviors");
  await page.getByRole("navigation").getByRole("link", { name: "Overlap" }).click();
  // The first map may wait for the embedding model to download.
  await expect(map(page)).toBeVisible();
  await page.getByRole("combobox", { name: "Service" }).selectOption(service);
  await expect(page.getByText("4 behaviors", { exact: true })).toBeVisible();
  await page.getByRole("tab", { name: "To settle" }).click();
  return id;
}

const map = (page: Page) => page.getByRole("application", { name: "Overlap map" });
const toSettle = (page: Page) => page.getByRole("list", { name: "Pairs to settle" }).getByRole("listitem");
const card = (page: Page, name: string) => page.getByRole("form", { name: `Trigger of ${name}` });

async function download(page: Page, item: string) {
  await button(page, "Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: item }).click(),
  ]);
  return readFile(await file.path());
}

test("a planted paraphrase tops the list, is fixed from its cell, and goes", async ({ page }) => {
  const id = await openShop(page);
  const pair = region(page, "Pair");
  // Clustering puts the two side by side, in the first rows. Cells are 48 px on a map this small.
  const cell = { position: { x: 72, y: 24 } };

  await test.step("it is first, though it shares no word with its rival", async () => {
    const words = (phrase: string) => phrase.toLowerCase().split(" ");
    expect(words(OWN).filter((word) => words(PARAPHRASE).includes(word))).toEqual([]);
    await page.getByRole("slider", { name: "Threshold" }).fill("0.3");
    await expect(page).toHaveURL(/threshold=0.3/);
    await expect(toSettle(page).first()).toContainText(`“${OWN}” “${PARAPHRASE}”`);
    await button(page, "Reset").click();
    await expect(page).not.toHaveURL(/threshold/);
    await expect(toSettle(page)).toHaveCount(1);
    expect(String(await download(page, "Pairs as CSV"))).toContain(`${OWN},${PARAPHRASE}`);
    expect(String((await download(page, "Map as PNG")).subarray(1, 4))).toBe("PNG");
  });

  await test.step("its cell opens the pair, which suggests rewording the stray", async () => {
    await map(page).hover(cell);
    await expect(page.getByRole("tooltip")).toContainText("to settle");
    await map(page).click(cell);
    await expect(pair).toContainText(`Reword “${PARAPHRASE}”`);
    await expect(pair.getByRole("table").getByRole("button")).toHaveCount(12);
    await card(page, id("recipes")).getByRole("button", { name: "Reword" }).click();
    await textbox(page, "New wording").fill(OWN);
    await page.keyboard.press("Enter");
    await expect(pair).toContainText("already has this trigger");
    await holdToasts(page);
    await textbox(page, "New wording").fill("Which spices go in a curry?");
    await page.keyboard.press("Enter");
  });

  await test.step("the pair, the map and the list follow", async () => {
    await expect(pair).toContainText("not much alike");
    await map(page).hover(cell);
    await expect(page.getByRole("tooltip")).toContainText("under the threshold");
    await button(page, "All pairs").click();
    await expect(page.getByText("Nothing to settle")).toBeVisible();
  });

  await test.step("undo brings it back, and moving the trigger fixes it too", async () => {
    await button(page, "Undo").click();
    await toSettle(page).getByRole("button").click();
    // The pair opens as it was last seen, until it has reloaded.
    await expect(pair).toContainText(`Reword “${PARAPHRASE}”`);
    await expect(region(page, "Mix-ups")).toContainText(`${id("prices")} takes from ${id("recipes")}`);
    await card(page, id("recipes")).getByRole("button", { name: "Move" }).click();
    await expect(pair).toContainText("not much alike");
    await expect(pair.getByRole("rowheader", { name: PARAPHRASE })).toBeVisible();
  });
});

test("a pair is reached by keyboard and settled, and a circle of rules is refused", async ({ page }) => {
  const id = await openShop(page);
  const pair = region(page, "Pair");
  for (const [winner, loser] of [
    ["prices", "parking"],
    ["parking", "recipes"],
  ]) {
    await page.request.put("/api/studio/overlap/rule", { data: { winner: id(winner), loser: id(loser) } });
  }

  await map(page).press("ArrowRight");
  await expect(page.getByRole("tooltip")).toContainText(id("recipes"));
  await page.keyboard.press("Enter");
  await expect(pair).toContainText("Nothing puts one first");

  await button(page, "Record a winner").click();
  await page.getByRole("radio", { name: `${id("recipes")} wins` }).check();
  await textbox(page, "Why").fill("Money comes before dinner.");
  await button(page, "Record").click();
  await expect(pair.getByRole("alert")).toContainText("circle");
  await page.getByRole("radio", { name: `${id("prices")} wins` }).check();
  await button(page, "Record").click();
  await expect(pair).toContainText("Settled.");

  await page.reload();
  await expect(pair).toContainText("a recorded rule says so");
  await button(page, "All pairs").click();
  await expect(page.getByText("Nothing to settle")).toBeVisible();
  await page.getByRole("tab", { name: "Settled" }).click();
  const settled = page.getByRole("list", { name: "Settled pairs" }).getByRole("listitem");
  await expect(settled).toHaveCount(3);
  await page.getByRole("searchbox", { name: "Find a behavior" }).fill("parking");
  await expect(settled).toHaveCount(2);
});
