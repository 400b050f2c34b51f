import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import type { TestReport } from "@/lib/quality/test-sets/report";
import type { Row } from "./rows";
import { VIEWS, type View } from "./views";

interface ScoreProps {
  report: TestReport;
  /** Those of the chosen set. */
  rows: readonly Row[];
  view: View;
  onView: (view: View) => void;
}

export function Score({ report, rows, view, onView }: ScoreProps): ReactElement {
  const count = (name: View): number => rows.filter(VIEWS[name].holds).length;
  const scored = rows.filter((row) => row.right !== null && !row.apart).length;
  const right = scored - count("wrong");

  function figure(opens: View, name: string, value: string, note: string, isBad = false): ReactElement {
    return (
      <button
        type="button"
        aria-pressed={view === opens}
        className="flex flex-col rounded-lg px-3 py-2 text-left hover:bg-sunken aria-pressed:bg-accent-soft"
        onClick={() => onView(view === opens ? "all" : opens)}
      >
        <span className="text-muted text-xs">{name}</span>{" "}
        <span className={cn("font-semibold text-lg tabular-nums", isBad && "text-danger")}>{value}</span>{" "}
        <span className="text-muted text-xs">{note}</span>
      </button>
    );
  }
  const harm = (opens: View, note: string): ReactElement =>
    figure(
      opens,
      VIEWS[opens].label,
      String(count(opens)),
      count(opens) > 0 ? note : "None in these tests",
      count(opens) > 0,
    );
  function change(opens: View, name: string, absent: string | false): ReactElement {
    const changed = rows.filter(VIEWS[opens].holds);
    const [worse, learnt] = [
      changed.filter((row) => !row.right).length,
      changed.filter((row) => row.apart).length,
    ];
    const better = `${changed.length - worse - learnt} better${learnt > 0 ? `, and ${learnt} word for word` : ""}`;
    return absent
      ? figure(opens, name, "–", absent)
      : figure(opens, name, `${worse} worse`, better, worse > 0);
  }

  return (
    <section aria-label="Score" className="grid shrink-0 grid-cols-5 gap-2 border-b px-2 py-2">
      {figure(
        "wrong",
        "Accuracy",
        scored > 0 ? `${Math.floor((100 * right) / scored)}%` : "–",
        `${right} of ${scored} right${count("apart") > 0 ? `, and ${count("apart")} learnt word for word` : ""}`,
      )}
      {harm("false_overrides", "An override took over wrongly")}
      {harm("missed_safeguards", "A safeguard did not apply")}
      {change("changed", "Since the last run", report.last_run === null && "This is the first run")}
      {change("unlike_live", "Against live", report.release === null && "The service is not live")}
    </section>
  );
}
