import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import type { Conduct } from "@/lib/domain/conduct";
import type { Decisions } from "./comparison";

const COLUMNS: { label: string; width?: string; fields: (keyof Conduct)[] }[] = [
  { label: "Clarification", width: "w-22 xl:w-28", fields: ["clarification"] },
  { label: "Permission", width: "w-22 xl:w-28", fields: ["permission"] },
  { label: "Uncertainty", fields: ["uncertainty", "min_confidence"] },
  { label: "Escalation", fields: ["escalate_when", "escalation_target", "handoff_message"] },
  { label: "Explanation", width: "w-22", fields: ["explanation"] },
  { label: "Fallback", width: "w-18 xl:w-22", fields: ["fallback"] },
  { label: "Posture", width: "w-20 xl:w-22", fields: ["posture"] },
  { label: "Sensitive", width: "w-22", fields: ["sensitive_categories"] },
];

/** For the fields that share a column with another. */
const PHRASINGS: Partial<Record<keyof Conduct, (text: string) => string>> = {
  min_confidence: (text) => `Hands over below ${text}`,
  escalation_target: (text) => `To ${text}`,
  handoff_message: (text) => `“${text}”`,
};

export interface ConductRow {
  name: string;
  href: string;
  decisions: Decisions;
}

function Row({ name, href, decisions, className }: ConductRow & { className: string }): ReactElement {
  return (
    <tr className={cn("align-top text-xs", className)}>
      <th scope="row" className="sticky left-0 border-b bg-inherit py-1.5 pr-2 pl-5 text-left font-medium">
        <Link href={href} className="wrap-anywhere hover:underline">
          {name}
        </Link>
      </th>
      {COLUMNS.map(({ label, fields }) => {
        const decided = fields.flatMap((field) => {
          const decision = decisions[field];
          return decision
            ? [{ ...decision, field, text: PHRASINGS[field]?.(decision.text) ?? decision.text }]
            : [];
        });
        const own = decided.filter(({ source }) => source !== "inherited");
        return (
          <Cell key={label} className="space-y-1 whitespace-normal">
            {own.length === 0 && <span className="text-faint">{decided.length > 0 ? "Default" : "–"}</span>}
            {own.map(({ field, text, source }) => (
              <p key={field} title={text} className="wrap-anywhere line-clamp-6">
                {text}
                {source === "raised" && (
                  <span className="block text-warning">Stricter, since it is sensitive</span>
                )}
              </p>
            ))}
          </Cell>
        );
      })}
    </tr>
  );
}

export function ConductTable({
  defaults,
  rows,
}: {
  defaults: ConductRow;
  rows: readonly ConductRow[];
}): ReactElement {
  return (
    <Table aria-label="Conduct by behavior" className="min-w-[52rem]">
      <thead>
        <tr>
          <HeadCell className="left-0 z-20 w-32 xl:w-48">Behavior</HeadCell>
          {COLUMNS.map(({ label, width }) => (
            <HeadCell key={label} className={width}>
              {label}
            </HeadCell>
          ))}
        </tr>
      </thead>
      <tbody>
        <Row {...defaults} className="bg-canvas" />
        {rows.map((row) => (
          <Row key={row.href} {...row} className="bg-surface hover:bg-canvas" />
        ))}
      </tbody>
    </Table>
  );
}
