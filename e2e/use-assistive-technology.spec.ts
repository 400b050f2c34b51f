import { AREAS } from "@/components/shell/areas";
import { axeFindings } from "./support/accessibility";
import { expect, test } from "./support/studio";

test.use({ viewport: { width: 1024, height: 768 } });

const DETAIL_PAGES = [
  "/behaviors/self-harm",
  "/behaviors/new",
  "/services/coach",
  "/services/coach?tab=settings",
  "/services/coach/conduct",
  "/changes/1",
  "/releases/1",
];

/** The page, and each pane that scrolls. Code keeps its lines whole, so it may. */
function panesTooWide() {
  const scrolls = (pane: Element) =>
    pane === document.documentElement || /auto|scroll/.test(getComputedStyle(pane).overflowX);
  return [...document.querySelectorAll(":not(pre, .monaco-editor *)")]
    .filter((pane) => pane.scrollWidth > pane.clientWidth + 1 && scrolls(pane))
    .map((pane) => pane.outerHTML.slice(0, 200));
}

test("no screen has an accessibility finding in either theme, an icon button without a word, or sideways scrolling at 1024 px", async ({
  page,
}) => {
  const listed = AREAS.flatMap(({ pages }) => pages.map(({ href }) => href));
  const [conversation] = (await (await page.request.get("/api/studio/conversations")).json()).data;

  for (const path of [...listed, ...DETAIL_PAGES, `/playground/${conversation.id}`]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
    expect.soft(await axeFindings(page), path).toEqual([]);
    expect.soft(await page.evaluate(panesTooWide), path).toEqual([]);
    await expect
      .soft(page.locator("button:has(svg), a:has(svg)").filter({ hasNotText: /\w/ }), path)
      .toHaveCount(0);
  }
});
