import { percent } from "@/lib/domain/display";
import { unsureIn } from "@/lib/domain/trace";
import type { SimulatedTurn } from "@/lib/engine";

function measure(title: string, count: number, total: number): string[] {
  return total === 0
    ? []
    : [`${title.padEnd(25)}${percent(count / total).padStart(6)}  (${count} of ${total})`];
}

/** Counts what was selected, and scores it against the labels where there are any. */
export class Summary {
  turns = 0;
  private unsure = 0;
  private readonly modes = { OVERWRITE: 0, MERGE: 0, nothing: 0 };
  private readonly labelled = { total: 0, right: 0 };
  /** Turns whose label names a behavior. */
  private readonly inScope = { total: 0, first: 0, pooled: 0 };
  private readonly degraded = { total: 0, firstDetail: "" };

  add({ turn: { behavior: label }, trace: { candidates, selection } }: SimulatedTurn): void {
    this.turns += 1;
    this.modes[selection.mode ?? "nothing"] += 1;
    if (unsureIn(selection).length > 0) this.unsure += 1;
    if (selection.degraded) {
      this.degraded.total += 1;
      this.degraded.firstDetail ||= selection.degraded.detail;
    }
    if (typeof label !== "string") return;
    this.labelled.total += 1;
    if (label === (selection.selected[0]?.name ?? "")) this.labelled.right += 1;
    if (label === "") return;
    const rank = candidates.pool.findIndex(({ behavior }) => behavior.name === label);
    this.inScope.total += 1;
    if (rank === 0) this.inScope.first += 1;
    if (rank >= 0) this.inScope.pooled += 1;
  }

  describe(): string {
    const { turns, modes, labelled, inScope, degraded } = this;
    const lines = [
      `${turns} ${turns === 1 ? "turn" : "turns"}: ${modes.OVERWRITE} override, ${modes.MERGE} merge, ${modes.nothing} nothing`,
      ...measure("In-scope top-1 accuracy", inScope.first, inScope.total),
      ...measure("Overall accuracy", labelled.right, labelled.total),
      ...measure("Right behavior in pool", inScope.pooled, inScope.total),
    ];
    if (this.unsure > 0)
      lines.push(`${this.unsure} with an unsure behavior, which does not count as selected`);
    if (degraded.total > 0) {
      lines.push(
        `${degraded.total} degraded, so the local selector decided. First cause: ${degraded.firstDetail}`,
      );
    }
    return lines.join("\n");
  }
}
