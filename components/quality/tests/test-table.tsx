import { Check, Pencil } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { appliedOf, expectedOf, HarmBadge } from "@/components/behaviors/fixes/outcome-list";
import { useLabelName } from "@/components/behaviors/fixes/tests-data";
import { SelectBox } from "@/components/behaviors/library/select-box";
import { usePermission } from "@/components/data/session";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Paged } from "@/components/ui/fold";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { counted } from "@/lib/domain/display";
import type { ReportRow } from "@/lib/quality/test-sets/report";
import { isRegression } from "./views";

const ROWS_SHOWN = 100;

function Result({ row }: { row: ReportRow }): ReactElement {
  if (row.right === null) return <span className="text-faint">–</span>;
  if (row.apart)
    return (
      <Badge title="It is a trigger or a counter-example word for word, so it proves nothing.">
        Counted apart
      </Badge>
    );
  if (row.right)
    return (
      <Badge tone="merge" icon={Check}>
        Right
      </Badge>
    );
  return (
    <>
      {row.missed_safeguard || row.false_override ? (
        <HarmBadge outcome={row} />
      ) : (
        <Badge tone="warning">Wrong</Badge>
      )}
      {isRegression(row) && (
        <p className="text-danger text-xs">{row.before ? "Right on the last run" : "Right on live"}</p>
      )}
    </>
  );
}

interface TestTableProps {
  rows: readonly ReportRow[];
  selected: ReadonlySet<string>;
  onSelect: (ids: Set<string>) => void;
  onFix: (row: ReportRow) => void;
  onEdit: (row: ReportRow) => void;
}

export function TestTable({ rows, selected, onSelect, onFix, onEdit }: TestTableProps): ReactElement {
  const [nameOf, mayEdit] = [useLabelName(), usePermission("author")];
  const chosen = rows.filter(({ test }) => selected.has(test.id)).length;

  function line(row: ReportRow): ReactElement {
    const { id, text, set, source, earlier } = row.test;
    const toggle = (checked: boolean): void =>
      onSelect(new Set(checked ? [...selected, id] : [...selected].filter((one) => one !== id)));
    return (
      <tr key={id} className="hover:bg-canvas">
        <Cell>
          <SelectBox label={`Select “${text.slice(0, 80)}”`} checked={selected.has(id)} onChange={toggle} />
        </Cell>
        <Cell className="whitespace-normal">
          <p className="wrap-anywhere line-clamp-2">{text}</p>
          <p className="text-faint text-xs">
            {source ? (
              <Link
                href={`/${source.kind}/${encodeURIComponent(source.id)}`}
                prefetch={false}
                className="underline hover:text-accent"
              >
                {set}
              </Link>
            ) : (
              set
            )}
            {earlier.length > 0 && `, after ${counted(earlier.length, "message")}`}
          </p>
        </Cell>
        <Cell title={expectedOf(row, nameOf)}>{expectedOf(row, nameOf)}</Cell>
        <Cell title={appliedOf(row, nameOf)} className="text-muted">
          {appliedOf(row, nameOf)}
        </Cell>
        <Cell>
          <Result row={row} />
        </Cell>
        <Cell>
          <div className="flex justify-end gap-1">
            {row.right === false && (
              <Button size="sm" onClick={() => onFix(row)}>
                Fix
              </Button>
            )}
            {mayEdit && !source && (
              <IconButton label="Edit the test" icon={Pencil} onClick={() => onEdit(row)} />
            )}
          </div>
        </Cell>
      </tr>
    );
  }

  return (
    <Paged entries={rows} size={ROWS_SHOWN}>
      {(shown) => (
        <Table aria-label="Tests">
          <thead>
            <tr>
              <HeadCell className="w-11">
                <SelectBox
                  label="Select all"
                  checked={chosen === rows.length}
                  mixed={chosen > 0}
                  onChange={(checked) => onSelect(new Set(checked ? rows.map(({ test }) => test.id) : []))}
                />
              </HeadCell>
              <HeadCell>Message</HeadCell>
              <HeadCell className="w-44">Should apply</HeadCell>
              <HeadCell className="w-44">Applies</HeadCell>
              <HeadCell className="w-36">Result</HeadCell>
              <HeadCell className="w-26">
                <span className="sr-only">Actions</span>
              </HeadCell>
            </tr>
          </thead>
          <tbody>{shown.map(line)}</tbody>
        </Table>
      )}
    </Paged>
  );
}
