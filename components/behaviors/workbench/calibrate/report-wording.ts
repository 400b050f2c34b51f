import { fieldLabel } from "@/components/drafts/field-wording";
import { apart } from "@/components/trace/wording";
import type { Tone } from "@/components/ui/badge";
import type { CalibrationReport } from "@/lib/authoring/calibration/calibrate-draft";
import { CASES } from "@/lib/authoring/calibration/cases";
import { counted } from "@/lib/domain/display";
import { formatShare } from "../wording";
import type { Comparison } from "./before-after";

export interface Names {
  behavior: string;
  service: string;
}

/** Under this many, one or two cases decide where a threshold goes. */
const FEW_CASES = 60;
const FEW_EXPECTING_NOTHING = 10;

export function verdictOf({ held_out: { before, after }, service, behavior }: CalibrationReport): {
  tone: Tone;
  text: string;
} {
  if (!behavior.own && service.changes.length === 0) {
    return {
      tone: "neutral",
      text: "No other thresholds do better on these cases. To gain more, work on the triggers.",
    };
  }
  if (after.missed_safeguards > before.missed_safeguards) {
    return {
      tone: "warning",
      text: "The fitted thresholds miss more safeguard cases than the present ones.",
    };
  }
  return after.cost < before.cost
    ? { tone: "accent", text: "The fitted thresholds do better, on cases that they were not fitted to." }
    : {
        tone: "warning",
        text: "The fitted thresholds do no better on cases that they were not fitted to. Keep the present ones, or add cases.",
      };
}

export function cautionsOf(report: CalibrationReport): string[] {
  const { held_out, expecting_nothing, left_out, service, cleared_triggers } = report;
  const cleared = service.cleared.map((setting) => fieldLabel([setting]));
  if (cleared_triggers > 0) cleared.push(`the threshold of ${counted(cleared_triggers, "other trigger")}`);
  const labels = left_out.unknown_labels;
  const named = `${labels.slice(0, 5).join(", ")}${labels.length > 5 ? " and others" : ""}`;
  return [
    held_out.after.cases < FEW_CASES && `With only ${held_out.after.cases} cases, these figures are rough.`,
    expecting_nothing < FEW_EXPECTING_NOTHING &&
      `Only ${counted(expecting_nothing, "case")} should fire nothing, so little shows what a lower threshold costs. With fewer than ${CASES.toFallBelowAutomatic}, only a safeguard's falls below the automatic one.`,
    left_out.unknown > 0 &&
      `Left out ${counted(left_out.unknown, "case")} labelled with no active behavior of this service: ${named}.`,
    left_out.repeats > 0 &&
      `Left out ${counted(left_out.repeats, "case")} for repeating a trigger, a counter-example or another case.`,
    cleared.length > 0 &&
      `Saving also clears what was set for another embedding model: ${cleared.join(", ")}.`,
  ].filter((caution) => caution !== false);
}

export function thresholdRows({ service, behavior }: CalibrationReport, names: Names): Comparison[] {
  const shifts = [
    ...service.changes.map((change) => ({
      ...change,
      label: `${fieldLabel([change.setting])} of ${names.service}`,
    })),
    { ...behavior, label: `${behavior.own ? "Own threshold" : "Threshold"} of ${names.behavior}` },
  ];
  return shifts.map(({ label, ...shift }) => {
    const [before, after] = apart(shift.before ?? 0, shift.after ?? 0);
    return {
      label,
      before: shift.before === null ? "Off" : before,
      after: shift.after === null ? "Off" : after,
    };
  });
}

export function figureRows(
  { held_out, held_out_behavior: own }: CalibrationReport,
  names: Names,
): Comparison[] {
  const { before, after } = held_out;
  const mistakes = [
    ["Missed safeguards", "missed_safeguards"],
    ["Other misses", "misses"],
    ["Wrong behavior", "mix_ups"],
    ["False alarms", "false_alarms"],
  ] as const;
  const caught = {
    label: `Caught by ${names.behavior}`,
    before: `${own.before.caught} of ${own.before.wanted}`,
    after: `${own.after.caught} of ${own.after.wanted}`,
  };
  return [
    {
      label: "Right",
      before: formatShare(before.right, before.cases),
      after: formatShare(after.right, after.cases),
    },
    ...mistakes.map(([label, grade]) => ({ label, before: before[grade], after: after[grade] })),
    ...(own.before.wanted > 0 ? [caught] : []),
  ];
}
