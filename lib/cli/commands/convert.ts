import { type Command, InvalidArgumentError, Option } from "commander";
import { StudioError } from "@/lib/domain/errors";
import { describeLoss, exportWorkspace } from "@/lib/formats/export/export-workspace";
import { EXPORT_FORMATS, type ExportFormat } from "@/lib/formats/export/formats";
import { SEPARATORS, type Separator } from "@/lib/formats/import-options";
import { IMPORT_FORMATS, type ImportFormat, type ImportResult } from "@/lib/formats/import-result";
import { loadFiles } from "@/lib/formats/load-file";
import { readImport } from "@/lib/formats/read-import";
import { workspaceOf } from "@/lib/formats/read-workspace";
import { COLUMN_FIELDS, type ColumnField, columnFieldSchema } from "@/lib/formats/sheets/columns";
import { isSameHeader } from "@/lib/formats/sheets/mapping";
import { describeNote } from "@/lib/formats/wording";
import { note } from "../terminal";
import { writeOutput } from "../write-output";

type Columns = Record<string, ColumnField | null>;
type Defaults = Partial<Record<ColumnField, string>>;

interface ConvertOptions {
  to: ExportFormat;
  from?: ImportFormat;
  output?: string;
  yes: boolean;
  column?: Columns;
  default?: Defaults;
  separator?: Separator;
  fillDown?: boolean;
  sheet?: string;
}

function parseField(name: string): ColumnField {
  const { data } = columnFieldSchema.safeParse(name.trim());
  if (data) return data;
  throw new InvalidArgumentError(`The field is one of: ${COLUMN_FIELDS.join(", ")}.`);
}

function parseColumn(value: string, earlier: Columns = {}): Columns {
  const [, header, field] = /^(.+)=(.*)$/s.exec(value) ?? [];
  if (!header) throw new InvalidArgumentError("Write it as HEADER=FIELD, or HEADER= to leave a column out.");
  return { ...earlier, [header]: field ? parseField(field) : null };
}

function parseDefault(value: string, earlier: Defaults = {}): Defaults {
  const [, field, text] = /^(.+?)=(.+)$/s.exec(value) ?? [];
  if (!field) throw new InvalidArgumentError("Write it as FIELD=VALUE.");
  return { ...earlier, [parseField(field)]: text };
}

function refuseUnknownHeaders({ files }: ImportResult, columns: Columns = {}): void {
  const headers = files.flatMap(({ tables }) =>
    tables.flatMap((table) => table.columns.map(({ header }) => header)),
  );
  const unknown = Object.keys(columns).find((name) => !headers.some((header) => isSameHeader(header, name)));
  if (unknown === undefined || headers.length === 0) return;
  throw new StudioError("invalid", `There is no column "${unknown}". The columns are: ${headers.join(", ")}`);
}

async function convert(paths: string[], options: ConvertOptions): Promise<void> {
  const { from: format, column: columns, default: defaults, separator, fillDown: fill_down, sheet } = options;
  const result = await readImport(await loadFiles(paths), {
    format,
    columns,
    defaults,
    separator,
    fill_down,
    sheet,
  });
  refuseUnknownHeaders(result, columns);
  const workspace = workspaceOf(result);
  for (const line of result.notes.map(describeNote)) note(line);
  if (result.conversations.length > 0)
    note(`Transcripts are not converted: ${result.conversations.length} left out.`);

  const { text, losses } = exportWorkspace(workspace, options.to, { acceptProtectiveLoss: true });
  if (losses.length > 0)
    note([`Lost as ${EXPORT_FORMATS[options.to].label}:`, ...losses.map(describeLoss)].join("\n  "));
  if (!options.yes && losses.some(({ protective }) => protective)) {
    throw new StudioError(
      "invalid",
      "Nothing was written, since protective fields would be lost. Add --yes to accept that.",
    );
  }
  await writeOutput(options.output, text);
}

export function addConvertCommand(program: Command): void {
  program
    .command("convert")
    .description("write behaviors in another format, and list what is lost on standard error")
    .argument("<file...>", "files or folders in any format that can be imported")
    .addOption(
      new Option("--to <format>", "the format to write")
        .choices(Object.keys(EXPORT_FORMATS))
        .makeOptionMandatory(),
    )
    .addOption(
      new Option("--from <format>", "the format to read (default: recognised)").choices(
        Object.keys(IMPORT_FORMATS),
      ),
    )
    .option("-o, --output <file>", "the file to write (default: standard output)")
    .option("-y, --yes", "accept the loss of protective fields", false)
    .optionsGroup("For spreadsheets:")
    .option("--column <header=field>", "what a column holds; may be repeated", parseColumn)
    .option("--default <field=value>", "for a missing column or an empty cell; may be repeated", parseDefault)
    .addOption(new Option("--separator <mark>", "what divides a cell that holds a list").choices(SEPARATORS))
    .option("--fill-down", "give a row with no name to the behavior above it")
    .option("--sheet <name>", "the one sheet of a workbook to read")
    .action(convert);
}
