import { strToU8, zipSync } from "fflate";
import { describeProblem } from "@/lib/formats/file-problem";
import type { ImportOptions } from "@/lib/formats/import-options";
import type { ImportResult } from "@/lib/formats/import-result";
import { readImport } from "@/lib/formats/read-import";
import { describeNote } from "@/lib/formats/wording";

function toBytes(content: unknown) {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2));
}

export function pastedText(text: string) {
  return { name: "Pasted text", bytes: toBytes(text) };
}

/** The result, with its contents, errors and notes laid out for assertions. */
export function laidOut(result: ImportResult) {
  return {
    ...result,
    behaviors: result.items.behaviors.map(({ content }) => content),
    services: result.items.services.map(({ content }) => content),
    errors: result.invalid.flatMap(({ problems }) => problems.map(describeProblem)),
    said: result.notes.map(describeNote).join("\n"),
  };
}

/** Imports files given by name as bytes, text, or a value to write as JSON. */
export async function importFiles(files: Record<string, unknown>, options?: ImportOptions) {
  const inputs = Object.entries(files).map(([name, content]) => ({ name, bytes: toBytes(content) }));
  return laidOut(await readImport(inputs, options));
}

type Cell = string | number | boolean | { xml: string };

function cellXml(cell: Cell, address: string) {
  if (typeof cell === "object") return cell.xml.replace("<c", `<c r="${address}"`);
  if (typeof cell === "string") return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c r="${address}" t="${typeof cell === "number" ? "n" : "b"}"><v>${Number(cell)}</v></c>`;
}

/** The smallest workbook with these sheets. Cell style 1 is a date. `hidden` has names of sheets and numbers of rows. */
export function workbook(sheets: Record<string, Cell[][]>, hidden: (string | number)[] = []) {
  const each = (xml: (name: string, n: number) => string) =>
    Object.keys(sheets)
      .map((name, n) => xml(name, n))
      .join("");
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts: Record<string, string> = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="w" Type="${types}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook><sheets>${each((name, n) => `<sheet name="${name}" state="${hidden.includes(name) ? "hidden" : "visible"}" r:id="s${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="f" Type="${types}/styles" Target="styles.xml"/>${each(
      (_, n) => `<Relationship Id="s${n}" Type="${types}/worksheet" Target="worksheets/sheet${n}.xml"/>`,
    )}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  for (const [n, rows] of Object.values(sheets).entries()) {
    const xml = rows.map((cells, row) => {
      const filled = cells.map((cell, column) =>
        cellXml(cell, `${String.fromCharCode(65 + column)}${row + 1}`),
      );
      return `<row r="${row + 1}" hidden="${Number(hidden.includes(row + 1))}">${filled.join("")}</row>`;
    });
    parts[`xl/worksheets/sheet${n}.xml`] = `<worksheet><sheetData>${xml.join("")}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
