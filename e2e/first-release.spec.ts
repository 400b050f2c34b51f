import type { Page } from "@playwright/test";
import { axeFindings } from "./support/accessibility";
import { button, region, textbox } from "./support/controls";
import { ADMIN, expect, test } from "./support/studio";

test.use({ example: false, signedIn: false, viewport: { width: 1440, height: 900 } });
test.skip(
  Boolean(process.env.E2E_URL) && !process.env.E2E_BLANK,
  "It needs a studio that nobody has set up.",
);

const MOST_ACTIONS = 40;
const PHONE = { width: 390, height: 844 };

const PROMPT =
  "You are the front desk of a hotel.\n\nKeep replies short.\nNever share a guest's room number.";
const SHEET = `Procedure,Customer says,What the agent does
Parking,Where can I leave my car?,Give directions to the garage.
Towels,We need more towels,Send housekeeping.
Late checkout,Can I keep the room until the afternoon?,Offer two o'clock.
Early arrival,Our flight lands at dawn,Offer to prepare a room early.
Breakfast,When is breakfast served?,Give the hours.
Wifi,How do I get online?,Explain how to join the network.
Taxi,Please book me a cab,Ask for the time and the destination.
Laundry,My shirts need washing,Explain the laundry bag.
Spa,I would like a massage,Offer the free slots.
Pool,Is there somewhere to swim?,Give the floor and the hours.
Gym,Where can I work out?,Point to the fitness room.
Pets,Can I bring my dog?,State the fee for pets.
Cot,We have a baby and need a crib,Send a cot.
Noise,The people next door are loud,Apologise and tell the night porter.
Heating,My room is cold,Explain the thermostat.
Key card,My key card stopped working,Offer a new card.
Invoice,I need a receipt for my company,Ask for the billing address.
Lost property,I left my scarf behind,Ask for a description.
Luggage,Can you hold my bags?,Point to the luggage room.
Wake-up call,Wake me at six,Confirm the time.
Room service,I want dinner sent up,Share the menu.
Cancellation,I want to cancel my booking,Ask for the booking number.
Upgrade,Is a suite available?,Quote the difference in price.
Sightseeing,What is worth seeing nearby?,Suggest three places.
Minibar,The minibar is empty,Have it restocked.
Television,The TV shows no picture,Send a technician.
Meeting room,We need a conference room,Ask how many people will come.
Loyalty,How many points do I have?,Ask for the member number.
Flowers,Can you arrange a bouquet?,Offer the florist's list.
Bicycles,Do you rent bikes?,Give the daily rate.`;

/** A click, a filled field, a choice from a list and a pick of files are one action each. */
function counter() {
  let count = 0;
  return {
    async act(action: Promise<unknown>) {
      await action;
      count++;
    },
    total: () => count,
  };
}
type Act = ReturnType<typeof counter>["act"];

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const confirm = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

async function submitImport(page: Page, act: Act, sheet: string) {
  await page.goto("/");
  await act(page.getByRole("button", { name: "Start my workspace" }).click());
  await act(textbox(page, "Your name").fill(ADMIN.name));
  await act(textbox(page, "Email").fill(ADMIN.email));
  await act(page.getByLabel("Password").fill(ADMIN.password));
  await act(button(page, "Create my workspace").click());
  await act(link(page, "Bring in what you have").click());
  const chooser = page.waitForEvent("filechooser");
  await act(button(page, "Choose files").click());
  const files = Object.entries({ "desk.txt": PROMPT, "procedures.csv": sheet });
  await act(
    (await chooser).setFiles(
      files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
    ),
  );
  await act(button(page, "Next: Prompt lines").click());
  await act(button(page, "Next: Preview").click());
  await act(button(page, "Import as drafts").click());
  await act(page.getByRole("button", { name: /^Submit \d+ drafts/ }).click());
}

test("a prompt and a sheet of 30 behaviors become a first release in at most 40 actions", async ({
  page,
}) => {
  const { act, total } = counter();
  await submitImport(page, act, SHEET);
  await expect(page.getByRole("dialog")).toContainText("Nothing blocks it");
  await act(confirm(page, "Submit for review").click());
  await act(
    page
      .getByRole("button", { name: /^Self-approve/ })
      .first()
      .click(),
  );
  await act(textbox(page, "Why is it safe?").fill("It is the prompt that we use today."));
  await act(confirm(page, "Approve").click());
  await act(button(page, "Publish…").click());
  await act(confirm(page, "Publish").click());
  await expect(page).toHaveURL("/releases/1");

  await page.goto("/behaviors?status=live");
  await expect(page.getByText("30 behaviors", { exact: true })).toBeVisible();
  test.info().annotations.push({ type: "actions", description: String(total()) });
  expect(total()).toBeLessThanOrEqual(MOST_ACTIONS);
});

test("a blocker is fixed in place, and an invited reviewer approves on a phone", async ({
  page,
  browser,
}) => {
  const [header, parking] = SHEET.split("\n");
  const twins =
    "Valet,Where can I leave my car?,Offer the valet.\nValet,Can someone park for me?,Offer the valet.";
  const garage = "Parking,Is there a garage?,Give directions to the garage.";
  await submitImport(page, counter().act, [header, parking, garage, twins].join("\n"));

  await test.step("the fix is beside the blocker", async () => {
    await page.getByRole("list", { name: "Blockers" }).getByRole("button").first().click();
    await expect(page.getByRole("dialog")).toContainText("Nothing blocks it");
    await confirm(page, "Submit for review").click();
  });

  await button(page, "Invite a reviewer…").click();
  await textbox(page, "Email").fill("reviewer@example.com");
  await button(page, "Create link").click();
  const invitation = await textbox(page, "Invitation link").inputValue();
  await button(page, "Done").click();
  await expect(page.getByLabel("Ask for a review")).toHaveValue("reviewer@example.com");

  const phone = await (await browser.newContext({ viewport: PHONE })).newPage();
  await phone.goto(invitation);
  await textbox(phone, "Your name").fill("Second person");
  await phone.getByLabel("Password").fill("the reviewer's password");
  await button(phone, "Create my account").click();
  await expect(phone).toHaveURL(/\/changes\/1$/);
  await expect(region(phone, "You were asked to review this")).toBeVisible();

  await phone.getByRole("link", { name: "Review 1 waiting for you" }).click();
  await phone.getByRole("listitem").filter({ hasText: "You were asked" }).getByRole("link").click();
  const approve = phone.getByRole("button", { name: /^Approve/ }).first();
  await approve.scrollIntoViewIfNeeded();
  await expect(approve).toBeInViewport({ ratio: 1 });
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  expect(await axeFindings(phone)).toEqual([]);
  await approve.click();
  await textbox(phone, "Why is it safe?").fill("I read the prompt.");
  await confirm(phone, "Approve").click();
  await expect(button(phone, "Publish…")).toBeEnabled();
  await phone.context().close();
});
