import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** What axe finds in both themes. It leaves the page dark. */
export async function axeFindings(page: Page) {
  // One that is fading has too little contrast.
  await expect(page.locator("[data-sonner-toast]")).toHaveCount(0);
  const findings: string[] = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveClass(new RegExp(colorScheme));
    // Only colours differ between the themes.
    const runOnly = colorScheme === "dark" ? ["color-contrast"] : undefined;
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], runOnly });
    const { violations } = await axe.analyze();
    for (const { id, nodes } of violations)
      findings.push(`${colorScheme} ${id}: ${nodes[0].html.slice(0, 200)} (${nodes.length})`);
  }
  return findings;
}
