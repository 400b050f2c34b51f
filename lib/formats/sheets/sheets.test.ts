import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { importFiles, workbook } from "@/testing/import-files";
import { spreadsheetTemplate } from "../export/template";
import type { ImportOptions } from "../import-options";

const csv = (text: string, options?: ImportOptions) => importFiles({ "t.csv": text }, options);

test("a row for each behavior, as people fill it in", async () => {
  const { behaviors, files, said } = await csv(`Support rules
Rule name;When;Trigger phrases;Trigger 2;Then;Mode;Enabled?;Priority;Services;Threshold;Approved by
fraud;A card is misused;"- stolen card
- 988";not mine;Block it.;Override;TRUE;HIGH;shop, app;0,6;Lead
refunds;;money back | refund, please;;Explain.;no;0;;;;`);
  expect(behaviors).toMatchObject([
    {
      description: "A card is misused",
      conversation_triggers: ["A card is misused", "not mine", "stolen card", "988"],
      stop: 1,
      is_active: true,
      threshold: 0.6,
      tags: { priority: "high" },
      applied_to_services: ["shop", "app"],
    },
    { conversation_triggers: ["money back", "refund, please"], stop: 4, is_active: false },
  ]);
  expect(files[0]?.tables[0]).toMatchObject({
    header_row: 2,
    columns: { 0: { field: "name", samples: ["fraud", "refunds"] } },
  });
  expect(said).toContain("Approved by: is ignored");
});

test("a bad row costs only its own behavior, and names its cell", async () => {
  const { behaviors, errors } = await csv(
    "behavior,trigger,instruction,stop\na,x,One,\na,y,Two,\nb,x,,7\n,z,,\nc,x,Fine,\nc,y,,Added constraints\nd,#NAME?,,",
  );
  expect(behaviors).toMatchObject([{ name: "c", conversation_triggers: ["x", "y"], stop: 3 }]);
  expect(errors.map((error) => error.slice(0, 48))).toEqual([
    "t.csv, row 5, behavior: cannot be empty. If the ",
    "t.csv, row 3, instruction: differs from row 2, w",
    "t.csv, row 8, trigger: holds the spreadsheet err",
    "t.csv, row 4, stop: must be 1, 2, 3, 4 or 5",
  ]);
});

test("unknown headers are offered for mapping, and options fill the gaps", async () => {
  const text = "Thema;Kunde sagt;Owner\nRetoure;zurück, umtauschen;A\n;kaputt;";
  const unmapped = await csv(text);
  expect(unmapped.errors).toEqual([
    expect.stringContaining("say what its columns hold: Thema, Kunde sagt, Owner"),
  ]);
  expect(unmapped.files[0]?.tables[0]?.columns.map(({ field }) => field)).toEqual([null, null, "owner"]);

  const { behaviors } = await csv(text, {
    columns: { thema: "name", "Kunde sagt": "triggers", Owner: null },
    defaults: { category: "Experience", services: "shop" },
    separator: ",",
    fill_down: true,
  });
  expect(behaviors).toMatchObject([
    {
      name: "Retoure",
      owner: "",
      conversation_triggers: ["zurück", "umtauschen", "kaputt"],
      tags: { category: "experience" },
      applied_to_services: ["shop"],
    },
  ]);
});

test("commas in a list of phrases are not guessed at", async () => {
  const { behaviors, said } = await csv('name,triggers\na,"wrong size, can I return it?"');
  expect(behaviors[0]?.conversation_triggers).toHaveLength(1);
  expect(said).toContain('If they are lists, choose the separator ","');
});

test("with no names, each comes from the row's words", async () => {
  const { items } = await csv(
    "When,Then\nWhen the user asks for a refund,Explain.\nAsks for a refund!,Decline.",
  );
  expect(items.behaviors.map(({ id }) => id)).toEqual(["asks-for-a-refund", "asks-for-a-refund-2"]);
});

test("a row of totals is not taken for a behavior", async () => {
  const { behaviors, errors } = await csv("name,instruction,turn limit\na,Do.,4E+00\nTotal,,4");
  expect(behaviors).toMatchObject([{ name: "a", turn_limit: 4 }]);
  expect(errors).toEqual(["t.csv, row 3: is a total, not a behavior. Remove the row."]);
});

test("the template imports as it is", async () => {
  const { behaviors, errors } = await csv(spreadsheetTemplate().text);
  expect(errors).toEqual([]);
  expect(behaviors.map(({ stop, conversation_triggers }) => [stop, conversation_triggers.length])).toEqual([
    [4, 4],
    [1, 4],
  ]);
});

describe("a workbook", () => {
  const header = ["Behavior", "Trigger", "Override"];
  const sheets = {
    Cover: [["Read me first"]],
    Safety: [["Our list"], [], header, ["crisis", 988, true], ["crisis", false]],
    Orders: [
      header,
      ["date", { xml: '<c s="1"><v>45546</v></c>' }],
      ["error", { xml: '<c t="e"><f>-help</f><v>#NAME?</v></c>' }],
      ["formula", { xml: "<c><f>A1</f><v/></c>" }],
      ["solved", { xml: '<c t="str"><f>A1</f><v>late</v></c>' }],
    ],
  };

  test("gives each sheet of behaviors, and names the cells that a spreadsheet spoiled", async () => {
    const { behaviors, errors, said } = await importFiles({ "b.xlsx": workbook(sheets) });
    expect(behaviors).toMatchObject([
      { conversation_triggers: ["988", "FALSE"], stop: 1 },
      { conversation_triggers: ["late"] },
    ]);
    expect(errors).toEqual([
      expect.stringContaining('sheet "Orders", row 2, Trigger: was turned into a date'),
      expect.stringContaining("row 3, Trigger: holds the spreadsheet error #NAME?"),
      expect.stringContaining("row 4, Trigger: is a formula with no saved result"),
    ]);
    expect(said).toContain('"Cover", which is not read');
    expect((await importFiles({ "b.xlsx": workbook(sheets) }, { sheet: "safety" })).errors).toEqual([]);
  });

  test("leaves out a hidden sheet unless it is asked for, reads hidden rows, and says both", async () => {
    const header = ["Behavior", "Trigger"];
    const Old = [header, ["refund", "no refunds"]];
    const files = {
      "b.xlsx": workbook({ Old, Now: [header, ["refund", "money back"], ["fraud", "stolen"]] }, ["Old", 3]),
    };
    const { behaviors, said } = await importFiles(files);
    expect(behaviors.map(({ conversation_triggers }) => conversation_triggers)).toEqual([
      ["money back"],
      ["stolen"],
    ]);
    expect(said).toContain('the hidden sheet "Old", which is not read');
    expect(said).toContain('rows in the sheet "Now" (3), which are read too');
    expect((await importFiles(files, { sheet: "Old" })).behaviors).toMatchObject([
      { conversation_triggers: ["no refunds"] },
    ]);
    expect((await importFiles({ "b.xlsx": workbook({ Old }, ["Old"]) })).errors).toEqual([
      expect.stringContaining("Unhide one of: Old"),
    ]);
  });

  /** Only its directory says that it is large, which is all that a quick refusal may read. */
  function oversized() {
    const zip = Buffer.from(zipSync({ "xl/big.xml": new Uint8Array(1) }, { level: 0 }));
    zip.writeUInt32LE(LIMITS.unpackedBytes + 1, zip.indexOf("PK\x01\x02") + 24);
    return zip;
  }

  test.each([
    ["unpacks to more than 100 MB", oversized],
    [
      "reaches to row 1048576 and column 16384",
      () => workbook({ A: [[{ xml: '<c/><c r="XFD1048576"><v>1</v></c>' }]] }),
    ],
    ["cannot be read as an Excel workbook", () => "behavior,trigger"],
  ])("is refused when it %s", async (message, content) => {
    expect((await importFiles({ "b.xlsx": content() })).errors).toEqual([expect.stringContaining(message)]);
  });
});

test("a count with a separator between thousands is refused, not read as a fraction", async () => {
  const { errors, behaviors } = await csv("name;trigger;turn limit;threshold\na;x;1.000;\nb;y;3.0;1.000");
  expect(errors).toEqual([
    expect.stringContaining('row 2, turn limit: is "1.000", which can be read in two'),
  ]);
  expect(behaviors).toMatchObject([{ turn_limit: 3, threshold: 1 }]);
});

test("rows agree whatever their case, width or full stop, and an empty column of triggers is noted", async () => {
  const { behaviors, said } = await csv("name,trigger,category\na,,safety\na,,Ｓafety.");
  expect(behaviors).toMatchObject([{ tags: { category: "safety" } }]);
  expect(said).toContain("cannot fire yet");
});

test.each([
  ["0.6", "high", "t.csv, row 3, threshold: must be a number"],
  ["60", "0.6", "t.csv, row 2, threshold: must be at most 1"],
  ["0.6", "0.7", "t.csv, row 3, threshold: differs from row 2"],
])("thresholds of %s and %s are refused for their true cause", async (first, second, error) => {
  const { errors } = await csv(`name;trigger;threshold\na;x;${first}\na;y;${second}`);
  expect(errors).toEqual([expect.stringContaining(error)]);
});

test("rows agree if they spell one value in two ways", async () => {
  const { behaviors } = await csv("name;trigger;threshold;active\na;x;0.6;no\na;y;0,60;FALSE");
  expect(behaviors).toMatchObject([{ threshold: 0.6, is_active: false }]);
});

test("Excel's Unicode text reads like UTF-8, in either byte order", async () => {
  const bytes = Buffer.from("\uFEFFBehavior\tTrigger\r\nRückgabe\t返品したい\r\n", "utf16le");
  for (const content of [bytes, Buffer.from(bytes).swap16()]) {
    const { behaviors } = await importFiles({ "t.txt": content });
    expect(behaviors).toMatchObject([{ name: "Rückgabe", conversation_triggers: ["返品したい"] }]);
  }
});

test.each([
  "Procedure,Customer says,What the agent does",
  "Topic,What might the caller ask?,How should we respond?",
  "Use case,Example customer questions,Bot response",
])("ordinary headers are guessed: %s", async (header) => {
  expect((await csv(`${header}\nRefund,"money back\nwrong size",Explain.`)).behaviors).toMatchObject([
    {
      name: "Refund",
      conversation_triggers: ["money back", "wrong size"],
      action: { instruction: "Explain." },
    },
  ]);
});

test.each(["text,intent", "sentence,label", "Text,Category", "utterance,label"])(
  "a sheet of %s gives a behavior for each label",
  async (header) => {
    expect((await csv(`${header}\nhi; there,greet\nbye,leave\nhello,greet`)).behaviors).toMatchObject([
      { name: "greet", conversation_triggers: ["hi; there", "hello"] },
      { name: "leave", conversation_triggers: ["bye"] },
    ]);
  },
);

test.each(["text,behavior,category\nhi,greet,x", "role,text,intent\nuser,hi,greet"])(
  "labelled messages stay messages: %j",
  async (text) => {
    expect(await csv(text)).toMatchObject({ behaviors: [], conversations: [{ turns: [{ text: "hi" }] }] });
  },
);

test("a topic that several situations share is not their name", async () => {
  const { behaviors } = await csv(
    "Topic,When,Then\nOrders,It is late,Track it.\nOrders,It broke,Replace it.",
  );
  expect(behaviors).toMatchObject([{ name: "it-is-late" }, { name: "it-broke" }]);
});

test("columns may be headed as the editor labels them", async () => {
  const { behaviors } = await csv(
    "Name,Triggers,Strength,Switched on,Also serves safety\nRefund,money back,3,no,yes",
  );
  expect(behaviors).toMatchObject([{ stop: 3, is_active: false, dual_purpose: true }]);
});
