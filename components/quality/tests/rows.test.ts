import { expect, test } from "vitest";
import { readWorkspace } from "@/lib/formats/read-workspace";
import { rowsOf } from "./rows";
import { VIEWS } from "./views";

test("a scenario that gives no test is still listed on its service, and is not called undecided", async () => {
  const turns = [{ text: "hello", expect: { reply_avoids: ["sorry"] } }];
  const file = {
    services: [{ name: "shop" }, { name: "bank" }, { name: "closed", is_archived: true }],
    scenarios: [
      { name: "reply only", service: "shop", turns },
      { name: "put away", service: "shop", turns, is_archived: true },
      { name: "elsewhere", service: "bank", turns },
      { name: "stranded", service: "closed", turns },
    ],
  };
  const workspace = await readWorkspace([{ name: "all.json", bytes: Buffer.from(JSON.stringify(file)) }]);
  const shownIn = (view: keyof typeof VIEWS) =>
    rowsOf([], workspace, "shop")
      .filter(VIEWS[view].holds)
      .map(({ scenario }) => scenario?.id);
  expect(shownIn("all")).toEqual(["reply only", "stranded"]);
  expect(shownIn("archived")).toEqual(["put away"]);
  expect(shownIn("undecided")).toEqual([]);
});
