import { chromium, type Page } from "@playwright/test";
import { findChromium } from "@/scripts/find-chromium.js";
import type { StudioClient } from "./studio-client";

const PATIENCE_MS = 600_000;

/** A page in a browser of its own, in the client's session. */
export async function signedInPage(studio: StudioClient): Promise<{ page: Page; close(): Promise<void> }> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, baseURL: studio.url });
  page.setDefaultTimeout(PATIENCE_MS);
  const [name = "", value = ""] = studio.cookie.split("=");
  await page.context().addCookies([{ name, value, url: studio.url }]);
  return { page, close: () => browser.close() };
}
