/** Stand for cells of a workbook that hold no text to read. */
export const DATE = "#DATE";
export const FORMULA = "#FORMULA";

/** Why a cell no longer holds what was typed into it, if so. */
export function spoiledCell(cell: string): string | undefined {
  const cure = "Format the cell as text, and type it again.";
  if (cell === DATE) return `was turned into a date or a time by the spreadsheet. ${cure}`;
  if (cell === FORMULA) return `is a formula with no saved result, and formulas are never run. ${cure}`;
  if (!/^#(NAME\?|N\/A|(REF|VALUE|NUM|NULL|ERROR|SPILL|DIV\/0)!)$/.test(cell)) return undefined;
  return `holds the spreadsheet error ${cell}. ${cure}`;
}
