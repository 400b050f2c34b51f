import { axeFindings } from "./support/accessibility";
import { expect, signInAs, test } from "./support/studio";

test("every page is in one of at most ten areas, and a service has at most five tabs", async ({ page }) => {
  const links = page.getByRole("navigation", { name: "Main" }).getByRole("link");
  const current = links.and(page.locator("[aria-current]"));
  await page.goto("/services/coach");
  await expect(page.getByRole("tablist", { name: "Parts of the service" }).getByRole("tab")).toHaveCount(5);
  await expect(links).toHaveCount(9);
  const areas = {
    "/import": "Library",
    "/scenarios/new": "Tests",
    "/releases/1": "Review",
    "/decisions": "Monitor",
  };
  for (const [path, area] of Object.entries(areas)) {
    await page.goto(path);
    await expect(current).toContainText(area);
  }

  await signInAs(page, "viewer");
  await page.reload();
  await links.getByText("Settings").click();
  const pages = page.getByRole("navigation", { name: "Pages of this area" }).getByRole("link");
  await expect(pages).toHaveText(["Connect", "API reference"]);
});

test("Ctrl+K goes to a behavior or a page, and runs a command", async ({ page }) => {
  async function find(words: string, first: RegExp) {
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type(words);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toHaveText(first);
  }
  await page.goto("/behaviors");
  await expect(page.getByRole("table")).toBeVisible();
  await find("self-harm", /^self-harmBehavior/);
  expect(await axeFindings(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/behaviors/self-harm");

  await find("webh", /^WebhooksSettings/);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/settings/webhooks");

  await find("light theme", /^Switch to the light theme/);
  await page.keyboard.press("Enter");
  await expect(page.locator("html")).toHaveClass(/light/);
});

test("the library groups and filters by domain", async ({ page }) => {
  for (const name of ["tides", "anchors"]) {
    const data = { content: { name, tags: { domain: "boating" } }, base_version: 0 };
    await expect(await page.request.post(`/api/studio/items/behaviors/${name}/versions`, { data })).toBeOK();
  }
  await page.goto("/behaviors");
  const group = page.getByRole("rowgroup").filter({ hasText: "boating 2" });
  await expect(group.getByRole("link")).toContainText(["anchors", "tides"]);
  await page.getByRole("combobox", { name: "Domain" }).selectOption("boating");
  await expect(page.getByText("2 behaviors", { exact: true })).toBeVisible();
  await expect(page).toHaveURL("/behaviors?domain=boating");
});
