import { FlaskConical } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { useReviewAction } from "@/components/drafts/submitting/review-data";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { isOpen, type Reaction, type Rollout, SIMULATED_AT_ONCE } from "@/lib/domain/rollout";

const REACTIONS = optionsOf<Reaction>({
  better: "Users prefer the newer",
  same: "Users notice nothing",
  worse: "Users dislike the newer",
});

function SimulateButton({ reaction, children }: { reaction: Reaction; children: ReactNode }): ReactElement {
  const mutation = useReviewAction(() => call(api.rollouts.simulation.$post({ json: { reaction } })));
  return (
    <Button
      icon={FlaskConical}
      busy={mutation.isPending}
      onClick={() => mutation.mutate(undefined, { onError: ({ message }) => toast.error(message) })}
    >
      {children}
    </Button>
  );
}

function useIsSample(): boolean {
  return useSession().data?.workspace === "sample";
}

/** In the sample, it publishes a rewording to 10% and sends it traffic. */
export function TrySampleRollout(): ReactNode {
  return useIsSample() && <SimulateButton reaction="better">Try one on simulated traffic</SimulateButton>;
}

export function Simulation({ rollout }: { rollout: Rollout }): ReactNode {
  const [reaction, setReaction] = useState<Reaction>("better");
  const canSimulate = useIsSample() && isOpen(rollout);
  if (!canSimulate && !rollout.simulated) return null;
  return (
    <Notice icon={FlaskConical} title={rollout.simulated ? "Simulated traffic" : "The sample has no users"}>
      {rollout.simulated
        ? "Nobody had these conversations. The behaviors' own examples ran on both releases, and the ratings and outcomes are made up."
        : "Simulate some to see results. They take the place of any real conversations counted so far."}
      {canSimulate && (
        <div className="mt-2 flex flex-wrap gap-2">
          <Select
            aria-label="How the simulated users react"
            options={REACTIONS}
            value={reaction}
            onChange={setReaction}
          />
          <SimulateButton reaction={reaction}>
            Simulate {formatCount(SIMULATED_AT_ONCE)} conversations
          </SimulateButton>
        </div>
      )}
    </Notice>
  );
}
