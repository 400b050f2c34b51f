import { useQuery } from "@tanstack/react-query";
import { ThumbsUp } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { TESTS_KEY, useAddTests, useLabelName } from "@/components/behaviors/fixes/tests-data";
import { api, call } from "@/components/data/api";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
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
  const [nameOf, add] = [useLabelName(), useAddTests(serviceId)];
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const tests = offers.filter(({ text }) => ticked.includes(text));
  return (
    <Dialog
      shape="sheet"
      title="Turns that users rated helpful"
      description="Kept as a test, a turn shows when an edit takes it from the behavior that handled it well."
      footer={
        <Button
          variant="primary"
          busy={add.isPending}
          disabled={tests.length === 0}
          onClick={() => add.mutate({ set: SET, tests }, { onSuccess: onClose })}
        >
          Keep {counted(tests.length, "test")}
        </Button>
      }
      onClose={onClose}
    >
      <Notice tone="warning" title="Real users said these">
        A test keeps the earlier messages and what your app knew of the user. Viewers cannot read it, and it
        stays until you delete it or its conversation. Keep nothing that could identify anyone.
      </Notice>
      <ul aria-label="Helpful turns" className="mt-3 flex flex-col gap-3">
        {offers.map(({ text, earlier, user_model, expected }) => (
          <li key={text} className="wrap-anywhere">
            <Checkbox
              checked={ticked.includes(text)}
              onChange={(on) => setTicked(on ? [...ticked, text] : ticked.filter((other) => other !== text))}
            >
              {text} <span className="text-muted">→ {nameOf(expected)}</span>
            </Checkbox>
            {earlier.length + Object.keys(user_model).length > 0 && (
              <details className="pl-5.5 text-muted text-xs">
                <summary>What is kept with it</summary>
                <p className="whitespace-pre-wrap">
                  {[
                    ...earlier.map(
                      (message) => `${message.role === "user" ? "User" : "Agent"}: ${message.text}`,
                    ),
                    ...Object.entries(user_model).map(
                      ([field, value]) => `${field}: ${JSON.stringify(value)}`,
                    ),
                  ].join("\n")}
                </p>
              </details>
            )}
          </li>
        ))}
      </ul>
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
