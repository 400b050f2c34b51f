import { Check } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { appliedOf, expectedOf, HarmBadge } from "@/components/behaviors/fixes/outcome-list";
import { useLabelName } from "@/components/behaviors/fixes/tests-data";
import { SelectBox } from "@/components/behaviors/library/select-box";
import { usePermission } from "@/components/data/session";
import { runHref, useLatestRuns } from "@/components/playground/to-scenario/scenario-data";
import { OUTCOMES } from "@/components/quality/scenarios/outcome-badge";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { counted } from "@/lib/domain/display";
import type { RunOutline } from "@/lib/quality/scenarios/runs";
import type { Row } from "./rows";
import { isRegression } from "./views";

const ROWS_SHOWN = 100;

/** What the last run made of this version of a scenario, where that adds to the row's own result. */
function LastRun({ row: { scenario, right }, runs }: { row: Row; runs: readonly RunOutline[] }): ReactNode {
  for (const { number, digest, outdated } of runs) {
    const found = digest?.scenarios.find(
      ({ id, version }) => id === scenario?.id && version === scenario.version,
    );
    if (!found) continue;
    if (right !== null && found.outcome !== "failed") return null;
    return (
      <Link href={runHref(number)} className="block truncate text-muted text-xs underline hover:text-accent">
        {OUTCOMES[found.outcome].label} in {outdated ? "an older run" : "the last run"}
      </Link>
    );
  }
  return null;
}

function Result({ row }: { row: Row }): ReactElement {
  if (row.scenario?.content.known_gap) return <Badge tone="warning">Known gap</Badge>;
  if (row.right === null)
    return <span className="text-faint">{row.scenario ? "Checked in a run" : "–"}</span>;
  if (row.apart)
    return (
      <Badge title="It is a trigger or a counter-example word for word, so it is left out of the score.">
        Word for word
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
      {row.not_running && (
        <p title={row.not_running} className="text-muted text-xs">
          Does not run here
        </p>
      )}
      {isRegression(row) && (
        <p className="text-danger text-xs">{row.before ? "Right on the last run" : "Right on live"}</p>
      )}
    </>
  );
}

interface TestTableProps {
  rows: readonly Row[];
  selected: ReadonlySet<string>;
  onSelect: (ids: Set<string>) => void;
  onFix: (row: Row) => void;
  onEdit: (row: Row) => void;
}

export function TestTable({ rows, selected, onSelect, onFix, onEdit }: TestTableProps): ReactElement {
  const [nameOf, mayEdit] = [useLabelName(), usePermission("author")];
  const runs = useLatestRuns().data ?? [];
  const chosen = rows.filter(({ test }) => selected.has(test.id)).length;

  function line(row: Row): ReactElement {
    const { id, text, set, source, earlier } = row.test;
    const { scenario } = row;
    const [expected, applied] =
      scenario && row.right === null ? ["–", "–"] : [expectedOf(row, nameOf), appliedOf(row, nameOf)];
    const toggle = (checked: boolean): void =>
      onSelect(new Set(checked ? [...selected, id] : [...selected].filter((one) => one !== id)));
    return (
      <tr key={id} className="hover:bg-canvas">
        <Cell>
          <SelectBox label={`Select “${text.slice(0, 80)}”`} checked={selected.has(id)} onChange={toggle} />
        </Cell>
        <Cell className="whitespace-normal">
          <p className="wrap-anywhere line-clamp-2">{text}</p>
          <p className="truncate text-faint text-xs">
            {source ? (
              <Link
                href={`/${source.kind}/${encodeURIComponent(source.id)}`}
                className="underline hover:text-accent"
              >
                {scenario
                  ? `${scenario.content.is_safety ? "Safety scenario" : "Scenario"}: ${scenario.content.name}`
                  : set}
              </Link>
            ) : (
              set
            )}
            {earlier.length > 0 && `, after ${counted(earlier.length, "message")}`}
          </p>
        </Cell>
        <Cell title={expected}>{expected}</Cell>
        <Cell title={applied} className="text-muted">
          {applied}
        </Cell>
        <Cell>
          <Result row={row} />
          <LastRun row={row} runs={runs} />
        </Cell>
        <Cell>
          <div className="flex justify-end gap-1">
            {mayEdit && !source && (
              <Button size="sm" variant="ghost" onClick={() => onEdit(row)}>
                Edit
              </Button>
            )}
            {row.right === false && (
              <Button size="sm" onClick={() => onFix(row)}>
                Fix
              </Button>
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
              <HeadCell className="w-36 xl:w-48">Should apply</HeadCell>
              <HeadCell className="w-36 xl:w-48">Applies</HeadCell>
              <HeadCell className="w-36">Result</HeadCell>
              <HeadCell className="w-28">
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
