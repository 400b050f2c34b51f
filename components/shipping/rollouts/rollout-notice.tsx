import { Split as SplitIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { rolloutHref } from "@/components/drafts/submitting/links";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { isOpen, type Split, whoGetsNewer, whoIsLeft } from "@/lib/domain/rollout";
import { someNames } from "@/lib/formats/wording";
import { useRollout, useRollouts } from "./rollout-data";

export function describeLeftBehind(split: Omit<Split, "number">, gained: readonly string[]): string {
  return `Left on the older release, without ${someNames(gained)}: ${whoIsLeft(split)}.`;
}

function OpenRollout({ number }: { number: number }): ReactNode {
  const rollout = useRollout(number).data;
  if (!rollout || !isOpen(rollout)) return null;
  const { newer, older, state, safeguards_gained: gained } = rollout;
  return (
    <Notice
      tone={gained.length > 0 || state === "paused" ? "warning" : "accent"}
      icon={SplitIcon}
      className="mx-5 my-3 shrink-0 max-md:flex-wrap"
      title={`Release ${newer} serves ${whoGetsNewer(rollout)}, and release ${older} the rest.${state === "paused" ? " The guard has paused it." : ""}`}
      actions={
        <ButtonLink size="sm" href={rolloutHref(number)}>
          See the rollout
        </ButtonLink>
      }
    >
      {gained.length > 0 && describeLeftBehind(rollout, gained)}
    </Notice>
  );
}

/** For the pages on which people review and release. Nothing, unless a rollout is open. */
export function RolloutNotice(): ReactElement | null {
  const [last] = useRollouts().data ?? [];
  return last && isOpen(last) ? <OpenRollout number={last.number} /> : null;
}
