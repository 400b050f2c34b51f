import { AREAS } from "@/components/shell/areas";
import { seriousFindings } from "./support/accessibility";
import { expect, test } from "./support/studio";

const DETAIL_PAGES = [
  "/behaviors/self-harm",
  "/behaviors/new",
  "/services/coach",
  "/services/coach?tab=settings",
  "/services/coach/conduct",
  "/changes/1",
  "/releases/1",
];

test("no screen has a serious accessibility finding, in either theme", async ({ page }) => {
  test.setTimeout(400_000);
  const listed = AREAS.flatMap(({ pages }) => pages.map(({ href }) => href));
  const [conversation] = (await (await page.request.get("/api/studio/conversations")).json()).data;

  for (const path of [...listed, ...DETAIL_PAGES, `/playground/${conversation.id}`]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0, { timeout: 60_000 });
    expect.soft(await seriousFindings(page), path).toEqual([]);
  }
});
