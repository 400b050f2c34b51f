import { expect, type Page } from "@playwright/test";

export const textbox = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Sends the first message of a new conversation. `query` can pick its service and persona. */
export async function startConversation(page: Page, message: string, query = "") {
  await page.goto(`/playground${query}`);
  await textbox(page, "Message").fill(message);
  await expect(button(page, "Send")).toBeEnabled();
  await page.keyboard.press("Enter");
  // The first turn may wait for the embedding model to download.
  await expect(page).toHaveURL(/\/playground\/\w+$/, { timeout: 60_000 });
}
