import type { OverlapMap } from "@/lib/quality/overlap/service-view";
import type { MixUp } from "@/lib/quality/test-sets/mix-ups";
import type { PairIds } from "./location";

export interface Cell {
  row: number;
  column: number;
}

/** The map as it is laid out: a row and a column for each behavior. */
export class MapModel {
  readonly behaviors: OverlapMap["behaviors"];
  readonly size: number;
  private readonly places: ReadonlyMap<string, number>;
  /** In an owner's row and a taker's column, how many messages are taken. One between two merges is not grave. */
  readonly mixUps: readonly (Cell & { count: number; isGrave: boolean })[];
  private readonly hundredths: Uint8Array;
  private readonly settled = new Set<number>();

  /** `keptOrder` holds ids. While it names every behavior it stands, so that a fix does not shuffle the map. */
  constructor(map: OverlapMap, keptOrder: readonly string[] = [], mixUps: readonly MixUp[] = []) {
    const kept = new Map(keptOrder.map((id, place) => [id, place]));
    const keptPlace = ({ id }: { id: string }): number => kept.get(id) ?? 0;
    this.behaviors = map.behaviors.every(({ id }) => kept.has(id))
      ? map.behaviors.toSorted((one, other) => keptPlace(one) - keptPlace(other))
      : map.behaviors;
    this.size = map.behaviors.length;
    this.places = new Map(this.behaviors.map(({ id }, place) => [id, place]));
    this.mixUps = mixUps.flatMap(({ owner, taker, tests, triggers, harm }) => {
      const cell = owner && this.cellOf({ a: owner.id, b: taker.id });
      const count = tests + triggers;
      return cell && count > 0 ? { ...cell, count, isGrave: count > 1 || harm !== "wrong_behavior" } : [];
    });

    this.hundredths = new Uint8Array(this.size ** 2);
    const triangle = atob(map.scores);
    const places = map.behaviors.map(({ id }) => this.places.get(id) ?? 0);
    let position = 0;
    places.forEach((row, sent) => {
      for (const column of places.slice(0, sent)) {
        const score = triangle.charCodeAt(position++);
        this.hundredths[row * this.size + column] = this.hundredths[column * this.size + row] = score;
      }
    });
    for (const [a, b] of map.settled) {
      const cell = this.cellOf({ a, b });
      if (cell) this.settled.add(cell.row * this.size + cell.column).add(cell.column * this.size + cell.row);
    }
  }

  score(row: number, column: number): number {
    return (this.hundredths[row * this.size + column] ?? 0) / 100;
  }

  isSettled(row: number, column: number): boolean {
    return this.settled.has(row * this.size + column);
  }

  cellOf({ a, b }: PairIds): Cell | undefined {
    const [row, column] = [this.places.get(a), this.places.get(b)];
    return row === undefined || column === undefined ? undefined : { row, column };
  }

  /** Undefined on the diagonal and off the map. */
  pairAt({ row, column }: Cell): PairIds | undefined {
    const [a, b] = [this.behaviors[row], this.behaviors[column]];
    return a && b && a !== b ? { a: a.id, b: b.id } : undefined;
  }
}
