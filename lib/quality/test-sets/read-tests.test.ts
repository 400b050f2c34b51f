import { expect, test } from "vitest";
import { workbook } from "@/testing/import-files";
import { readPastedTests, readTestFile, type TestSource, testsInTable } from "./read-tests";

function rowsOf(source: TestSource) {
  const tests = "tests" in source ? source.tests : testsInTable(source.table, source.columns);
  return tests.map(({ text, expected, earlier }) => [text, expected, earlier.length]);
}

const fromFile = async (text: string, name: string) =>
  rowsOf(await readTestFile(new TextEncoder().encode(text), name));

test("typed lines keep their commas and quotation marks, and are undecided", () => {
  expect(rowsOf(readPastedTests('"Late" again, really?\r\n\nwhere is it'))).toEqual([
    ['"Late" again, really?', null, 0],
    ["where is it", null, 0],
  ]);
});

test.each(["", "Utterance\tIntent\n"])("rows from a spreadsheet are read under the header %j", (header) => {
  expect(rowsOf(readPastedTests(`${header}"two\nlines"\tsleep\nhello, you\t`))).toEqual([
    ["two\nlines", "sleep", 0],
    ["hello, you", "", 0],
  ]);
});

test("a column named expected is the label, wherever it stands", async () => {
  expect(await fromFile("Expected;Notes;Message\nsleep;x;I am tired", "a.csv")).toEqual([
    ["I am tired", "sleep", 0],
  ]);
});

test("a conversation gives a test for each labelled turn, with what came before it", async () => {
  const csv = "conversation,role,text,expected\n1,user,hi,\n1,assistant,Hello,\n1,user,I am tired,sleep";
  expect(await fromFile(csv, "a.csv")).toEqual([
    ["hi", "", 0],
    ["I am tired", "sleep", 2],
  ]);
});

test("a row with no message is refused by its number", async () => {
  await expect(fromFile("text,behavior\nhi,\n,sleep", "a.csv")).rejects.toThrow(/row 3.*has no message/);
});

test("a workbook's hidden sheet is left out and its hidden rows are read, each with a note", async () => {
  const header = ["Message", "Expected"];
  const Old = [header, ["stale", "sleep"]];
  const Now = [header, ["hi", "greet"], ["tired", "sleep"]];
  const source = await readTestFile(workbook({ Old, Now }, ["Old", 3]), "a.xlsx");
  expect(rowsOf(source).map(([text]) => text)).toEqual(["hi", "tired"]);
  expect(source).toMatchObject({
    notes: [expect.stringContaining('hidden sheet "Old"'), expect.stringContaining('sheet "Now" (3)')],
  });
  for (const refused of [workbook({ Old }, ["Old"]), workbook({ Old, Now })])
    await expect(readTestFile(refused, "a.xlsx")).rejects.toThrow("exactly one visible sheet");
});
