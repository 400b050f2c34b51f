import { useQuery } from "@tanstack/react-query";
import { ThumbsUp } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { KeepRealTests } from "@/components/behaviors/fixes/keep-real-tests";
import { TESTS_KEY, useLabelName } from "@/components/behaviors/fixes/tests-data";
import { api, call } from "@/components/data/api";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { counted } from "@/lib/domain/display";
import type { NewTest } from "@/lib/domain/test-set";

const SET = "Rated helpful";

interface OffersProps {
  serviceId: string;
  offers: readonly NewTest[];
  onClose: () => void;
}

/** None is ticked at first, since each is a real user's words and has to be read. */
function Offers({ serviceId, offers, onClose }: OffersProps): ReactElement {
  const nameOf = useLabelName();
  const [asking, setAsking] = useState(false);
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const tests = offers.filter(({ text }) => ticked.includes(text));
  return (
    <Dialog
      shape="sheet"
      title="Turns that users rated helpful"
      description="Kept as a test, a turn shows when an edit takes it from the behavior that handled it well."
      footer={
        <Button variant="primary" disabled={tests.length === 0} onClick={() => setAsking(true)}>
          Keep {counted(tests.length, "test")}…
        </Button>
      }
      onClose={onClose}
    >
      <ul aria-label="Helpful turns" className="flex flex-col gap-3">
        {offers.map(({ text, expected }) => (
          <li key={text} className="wrap-anywhere">
            <Checkbox
              checked={ticked.includes(text)}
              onChange={(on) => setTicked(on ? [...ticked, text] : ticked.filter((other) => other !== text))}
            >
              {text} <span className="text-muted">→ {nameOf(expected)}</span>
            </Checkbox>
          </li>
        ))}
      </ul>
      {asking && (
        <KeepRealTests
          serviceId={serviceId}
          set={SET}
          tests={tests}
          onKept={onClose}
          onClose={() => setAsking(false)}
        />
      )}
    </Dialog>
  );
}

/** Shows nothing until live traffic has a turn to offer. */
export function HelpfulTurns({ serviceId }: { serviceId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const { data: offers = [] } = useQuery<NewTest[]>({
    queryKey: [...TESTS_KEY, serviceId, "helpful"],
    queryFn: () => call(api.insights.helpful.$get({ query: { service_id: serviceId } })),
    enabled: usePermission("author"),
  });
  if (offers.length === 0) return null;
  return (
    <>
      <Button icon={ThumbsUp} onClick={() => setOpen(true)}>
        {offers.length} rated helpful
      </Button>
      {open && <Offers serviceId={serviceId} offers={offers} onClose={() => setOpen(false)} />}
    </>
  );
}
