import { readFile } from "node:fs/promises";
import { ADMIN, expect, test } from "./support/studio";

test.use({ example: false, signedIn: false });
test.skip(
  Boolean(process.env.E2E_URL) && !process.env.E2E_BLANK,
  "It needs a studio that nobody has set up.",
);

test("from the example to a workspace with a second person and a key", async ({ page, request }) => {
  const button = (name: string | RegExp) => page.getByRole("button", { name });
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const banner = page.getByRole("region", { name: "Sample workspace" });
  async function signOut() {
    await button("Your account").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL("/sign-in");
  }

  await test.step("the example needs no form, and opens on a finished turn", async () => {
    await page.goto("/");
    await button("Explore the example").click();
    await expect(page.getByRole("status", { name: "Summary" })).toContainText("[MODE: MERGE]");
    await expect(banner.getByRole("button", { name: "Admin" })).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("a viewer is offered no saving, creating or settings", async () => {
    await banner.getByRole("button", { name: "Viewer", exact: true }).click();
    await expect(button("Your account")).toContainText("Sample viewer");
    await link("Library").click();
    await expect(page.getByRole("table")).toBeVisible();
    await expect(link("New behavior").or(link("People"))).toHaveCount(0);
    await page.goto("/behaviors/sleep");
    await expect(page.getByText("View only")).toBeVisible();
    await expect(button(/^Save$/)).toHaveCount(0);
    await page.goto("/settings/people");
    await expect(page.getByText("Your role cannot use this page")).toBeVisible();
    await signOut();
    await button(/^Designer/).click();
    await expect(page).toHaveURL("/playground/sample");
  });

  await test.step("a workspace starts empty, after the sample is offered as a download", async () => {
    await link("Start my workspace").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button("Download the sample").click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toContain("nicotine-craving");
    await field("Your name").fill(ADMIN.name);
    await field("Email").fill(ADMIN.email);
    await field("Password").fill("short");
    await button("Create my workspace").click();
    await expect(page.getByText("This needs at least 10 characters.")).toBeVisible();
    await field("Password").fill(ADMIN.password);
    await button("Create my workspace").click();
    await expect(page.getByText("No behaviors yet")).toBeVisible();
    await expect(banner).toHaveCount(0);
    expect((await request.post("/api/studio/sample/sign-in", { data: { role: "admin" } })).status()).toBe(
      404,
    );
  });

  await test.step("a key works until it is revoked", async () => {
    await link("Settings").click();
    await link("API keys").click();
    await button("New key").click();
    await field("Name").fill("reports");
    await field("Role").selectOption("viewer");
    await button("Create key").click();
    const headers = {
      authorization: `Bearer ${await page.getByRole("textbox", { name: "API key" }).inputValue()}`,
    };
    await button("Done").click();
    await expect(await request.get("/api/studio/workspace", { headers })).toBeOK();
    await button("Revoke").click();
    await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByText("No API keys yet")).toBeVisible();
    expect((await request.get("/api/studio/workspace", { headers })).status()).toBe(401);
  });

  await test.step("an invited reviewer joins by link", async () => {
    await link("People").click();
    await button("Invite someone").click();
    await field("Email").fill("reviewer@example.com");
    await field("Role").selectOption("reviewer");
    await button("Create link").click();
    const invitation = await field("Invitation link").inputValue();
    await button("Done").click();
    await signOut();
    await page.goto("/invite#used-up");
    await expect(page.getByText("This invitation cannot be used")).toBeVisible();
    await page.goto(invitation);
    await field("Your name").fill("Second person");
    await field("Password").fill("the reviewer's password");
    await button("Create my account").click();
    await expect(button("Your account")).toContainText("Reviewer");
    await signOut();
  });

  await test.step("signing in leads to the page that was asked for", async () => {
    await page.goto("/settings/people?from=mail");
    await field("Email").fill(ADMIN.email);
    await field("Password").fill("not the password");
    await button("Sign in").click();
    await expect(page.getByText("The email address or the password is not right.")).toBeVisible();
    await field("Password").fill(ADMIN.password);
    await button("Sign in").click();
    await expect(page).toHaveURL("/settings/people?from=mail");
    const row = page.getByRole("row", { name: "Second person" });
    await row.getByRole("button", { name: "Disable" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Disable" }).click();
    await expect(row).toContainText("Disabled");
  });
});
