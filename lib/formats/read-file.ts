import { parsePolicyMarkdown } from "./cuga/markdown";
import { parsePolicyCalls } from "./cuga/python-calls";
import type { FileContext } from "./file-context";
import { isHandbookText, readHandbook } from "./handbook/handbook";
import { markdownSections } from "./handbook/sections";
import type { ImportFormat } from "./import-result";
import { refusalByText } from "./other-tools";
import { readPrompt } from "./prompt/read-prompt";
import { refuseUnknownExtension, type Syntax, syntaxByContent, syntaxByName } from "./recognise";
import { checkBehaviorCount, type Report } from "./report";
import { readCsv, readSheets } from "./sheets/read-tables";
import type { Document } from "./syntax/document";
import { countJsonList, parseJsonOrLines } from "./syntax/json";
import { checkFileSize, decodeText, unfenced } from "./syntax/text";
import { readXlsx } from "./syntax/xlsx";
import { countYamlList, parseYaml } from "./syntax/yaml";
import { isZip } from "./syntax/zip";
import { readTranscriptText } from "./transcripts/read-text";

const IMPLIED_FORMATS: Partial<Record<Syntax, ImportFormat>> = {
  csv: "spreadsheet",
  colang: "colang",
  dialogue: "transcript",
  prose: "prompt",
};

function parseDocument(syntax: Syntax, text: string, file: string, report: Report): Document {
  if (syntax === "front-matter") return parsePolicyMarkdown(text, file);
  if (syntax === "python") return parsePolicyCalls(text, file, report);
  checkBehaviorCount(syntax === "json" ? countJsonList(text, file) : countYamlList(text), file);
  return syntax === "json" ? parseJsonOrLines(text, file, report) : parseYaml(text, file);
}

/** Adds what one file holds to the report. Throws if the file as a whole cannot be read. */
export async function readFile(bytes: Uint8Array, context: FileContext): Promise<void> {
  const { reading, options, report, documents } = context;
  const file = reading.name;
  checkFileSize(bytes.length, file);
  if (!options.format) refuseUnknownExtension(file);
  if (syntaxByName(file) === "xlsx" || isZip(bytes)) return readSheets(await readXlsx(bytes, file), context);

  const text = unfenced(decodeText(bytes, file));
  const syntax = syntaxByName(file) ?? syntaxByContent(text, file);
  const refusal = options.format ? undefined : refusalByText(text, file);
  if (refusal) return report.refuseFormat(file, refusal);
  const isHandbook = !options.format && syntax === "prose" && isHandbookText(text, file);
  const format = options.format ?? (isHandbook ? "handbook" : IMPLIED_FORMATS[syntax]);
  if (format === "colang") return documents.readColang(text, reading);
  if (format === "handbook" && syntax !== "json" && syntax !== "yaml") {
    reading.format = "handbook";
    return readHandbook(markdownSections(text, file), report);
  }
  if (format === "spreadsheet") return readCsv(text, context);
  if (format === "prompt") return readPrompt(text, context);
  if (format === "transcript" && syntax !== "yaml") {
    reading.format = "transcript";
    return readTranscriptText(text, file, report);
  }
  documents.read(parseDocument(syntax, text, file, report), reading, options.format);
}
