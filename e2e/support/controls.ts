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
  await expect(page).toHaveURL(/\/playground\/\w+$/);
}

/** Toasts that are raised from now on stay, as they do in a hidden tab, until the returned function is called. */
export async function holdToasts(page: Page) {
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
  });
  return () => page.evaluate(() => Reflect.deleteProperty(document, "hidden"));
}
