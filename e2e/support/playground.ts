import { expect, type Page } from "@playwright/test";
import { button, region, textbox } from "./controls";

export function playgroundOf(page: Page) {
  const composer = textbox(page, "Message");
  const turn = (number: number) => page.getByRole("listitem", { name: `Turn ${number}`, exact: true });
  /** The first turn may wait for the embedding model to download. */
  const saved = (number: number) =>
    expect(turn(number).getByRole("button", { name: "Edit and branch" })).toBeEnabled();
  async function say(text: string) {
    await composer.fill(text);
    await expect(button(page, "Send")).toBeEnabled();
    await composer.press("Enter");
  }
  return {
    composer,
    turn,
    saved,
    say,
    summary: page.getByRole("status", { name: "Summary" }),
    stage: (name: string) => region(page, name),
    async take(number: number, text: string) {
      await say(text);
      await saved(number);
    },
  };
}
