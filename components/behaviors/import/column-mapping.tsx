import type { ReactElement } from "react";
import { fieldLabel } from "@/components/drafts/field-wording";
import { Checkbox } from "@/components/ui/checkbox";
import { ChoiceField } from "@/components/ui/choice-field";
import { optionsOf } from "@/components/ui/options";
import { Section } from "@/components/ui/page";
import { type Option, Select } from "@/components/ui/select";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { TextField } from "@/components/ui/text-field";
import { CATEGORIES, PRIORITIES } from "@/lib/domain/behavior";
import { SPECTRUM, STOPS } from "@/lib/domain/spectrum";
import type { Separator } from "@/lib/formats/import-options";
import type { FileReading, TableMapping } from "@/lib/formats/import-result";
import { COLUMN_FIELDS, COLUMNS, type ColumnField } from "@/lib/formats/sheets/columns";
import { TemplateButton } from "./template-button";
import type { Importing } from "./use-import";
import { wordOptions } from "./wording";

/** Files head these with other words than the editor uses. */
const RENAMED: readonly ColumnField[] = ["stop", "is_active", "dual_purpose"];

function labelOf(field: ColumnField): string {
  return RENAMED.includes(field) ? fieldLabel(COLUMNS[field].path.map(String)) : COLUMNS[field].label;
}

const FIELDS: Option<ColumnField | "">[] = [
  { value: "", label: "Leave out" },
  ...COLUMN_FIELDS.map((value) => ({ value, label: labelOf(value) })),
];
const SEPARATORS = optionsOf<Separator>({
  line: "Line breaks",
  "|": "Bars |",
  ";": "Semicolons ;",
  ",": "Commas ,",
});
const CHOSEN_DEFAULTS: [ColumnField, Option<string>[]][] = [
  ["category", wordOptions(CATEGORIES)],
  ["priority", wordOptions(PRIORITIES)],
  ["stop", STOPS.map((stop) => ({ value: String(stop), label: SPECTRUM[stop].name }))],
];
const TYPED_DEFAULTS: ColumnField[] = ["domain", "owner"];

export function ColumnMapping({
  file,
  importing,
}: {
  file: FileReading;
  importing: Importing;
}): ReactElement {
  const { columns = {}, defaults = {}, separator, fill_down = false } = importing.optionsOf(file.name);
  const change = importing.changeFile.bind(null, file.name);
  const setDefault = (field: ColumnField, value: string): void =>
    change({ defaults: { ...defaults, [field]: value } });

  function table({ sheet, header_row, columns: found }: TableMapping): ReactElement {
    const rows = found.map((column, position) => ({ ...column, key: `${position} ${column.header}` }));
    return (
      <div key={sheet} className="-mx-5">
        <Table aria-label={`Columns of ${sheet ?? file.name}`}>
          <thead>
            <tr>
              <HeadCell className="w-52 truncate">
                {sheet ? `${sheet}, row` : "Header in row"} {header_row}
              </HeadCell>
              <HeadCell>First values</HeadCell>
              <HeadCell className="w-56">Holds</HeadCell>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ key, header, field, samples }) => {
              const value = (Object.hasOwn(columns, header) ? columns[header] : field) ?? "";
              return (
                <tr key={key}>
                  <Cell className="font-medium">{header || "(no header)"}</Cell>
                  <Cell className="text-muted">{[...new Set(samples)].join("  ·  ")}</Cell>
                  <Cell className="py-1">
                    <Select
                      aria-label={`What “${header}” holds`}
                      className={value ? undefined : "text-warning"}
                      options={FIELDS}
                      value={value}
                      onChange={(chosen) => change({ columns: { ...columns, [header]: chosen || null } })}
                    />
                  </Cell>
                </tr>
              );
            })}
          </tbody>
        </Table>
      </div>
    );
  }

  return (
    <Section
      title={`Columns of ${file.name}`}
      explain={["Trigger", "Strength"]}
      description="Check what each column holds. Rows with the same name are one behavior."
      actions={<TemplateButton />}
    >
      {file.tables.map(table)}
      {file.tables.some((found) => found.columns.some(({ field }) => field === "when")) && (
        <p className="text-muted text-xs">
          “When” becomes the description, and the first trigger of a behavior that has none.
        </p>
      )}
      <fieldset className="grid grid-cols-5 gap-3">
        <legend className="mb-2 font-semibold">Where neither the file nor the studio has a value</legend>
        {CHOSEN_DEFAULTS.map(([field, options]) => (
          <ChoiceField
            key={field}
            label={labelOf(field)}
            none="No default"
            options={options}
            value={defaults[field] || null}
            onChange={(value) => setDefault(field, value ?? "")}
          />
        ))}
        {TYPED_DEFAULTS.map((field) => (
          <TextField
            key={field}
            label={labelOf(field)}
            value={defaults[field] ?? ""}
            onChange={(value) => setDefault(field, value)}
          />
        ))}
      </fieldset>
      <div className="grid grid-cols-5 items-end gap-3">
        <ChoiceField
          label="Lists are divided by"
          none="Work it out"
          options={SEPARATORS}
          value={separator ?? null}
          onChange={(chosen) => change({ separator: chosen ?? undefined })}
        />
        <div className="col-span-4 pb-0.5">
          <Checkbox checked={fill_down} onChange={(checked) => change({ fill_down: checked })}>
            Fill names down: a row with no name belongs to the behavior above
          </Checkbox>
        </div>
      </div>
    </Section>
  );
}
