import type { ReactNode } from "react";
import type { CandidatesStage, Readings } from "@/lib/domain/trace";
import { Fold } from "./stage";
import { describeInference, formatScore, READING_SOURCES } from "./wording";

const TITLES: [keyof Readings, string][] = [
  ["state", "State"],
  ["intent", "Intent"],
  ["emotion", "Emotion"],
];

/** The state, intent and emotion tier that conditions were checked against, where any is known. */
export function TurnReadings({ readings }: { readings: Readings }): ReactNode {
  const known = TITLES.filter(([kind]) => readings[kind].value !== null);
  if (known.length === 0) return null;
  const label = known.map(([kind, title]) => (
    <span key={kind} className="mr-4 font-normal">
      {title} <span className="font-medium text-ink">{readings[kind].value}</span>{" "}
      <span className="text-faint">{READING_SOURCES[readings[kind].source]}</span>
    </span>
  ));
  const inferences = known.flatMap(([kind, title]) => {
    const reading = readings[kind];
    return reading.source === "inferred" ? [`${title}: ${describeInference(reading)}`] : [];
  });
  if (inferences.length === 0) return <p className="truncate text-muted text-xs">{label}</p>;
  return (
    <Fold label={label}>
      {inferences.map((inference) => (
        <p key={inference} className="wrap-anywhere pl-4.5 text-muted text-xs">
          {inference}
        </p>
      ))}
    </Fold>
  );
}

export function Memories({ memories }: Pick<CandidatesStage, "memories">): ReactNode {
  if (memories.length === 0) return null;
  const recalled = memories.filter((memory) => memory.recalled).length;
  return (
    <Fold label={`Memories: ${recalled} of ${memories.length} recalled`}>
      <ul aria-label="Memories" className="flex flex-col gap-0.5 pl-4.5 text-xs">
        {memories.map(({ text, score, recalled }) => (
          <li key={text} className="flex gap-3">
            <span className="wrap-anywhere flex-1">{text}</span>
            <span className="tabular-nums">{formatScore(score)}</span>
            <span className="w-16 shrink-0 text-right text-muted">{recalled ? "Recalled" : "Left out"}</span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
