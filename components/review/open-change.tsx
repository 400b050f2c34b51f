import { type ReactElement, useState } from "react";
import { counted } from "@/components/trace/wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { keyOf } from "@/lib/domain/change";
import { someNames } from "@/lib/formats/wording";
import type { ChangePage } from "@/lib/review/change-page";
import { CHECKING } from "./blockers";
import { Concerns } from "./concerns";
import { Paged } from "./fold";
import { ImpactPreview } from "./impact-preview";
import { ItemCard } from "./item-card";
import { useChangePreflight, useImpact } from "./review-data";
import { SlowQuery } from "./slow-query";
import { TestResults } from "./test-results";
import { canJudge, VerdictButtons } from "./verdicts";
import { shortHash } from "./wording";

function Items({ change }: { change: ChangePage }): ReactElement {
  const { number, items } = change;
  const [seen, setSeen] = useState(items);
  const moved = items.filter((item) => !seen.some(({ basis }) => basis === item.basis));
  const stale = moved.some(canJudge);
  const awaiting = items.filter((item) => canJudge(item) && item.status === "awaiting");
  return (
    <Section
      title={counted(items.length, "item")}
      actions={awaiting.length > 1 && <VerdictButtons number={number} items={awaiting} disabled={stale} />}
    >
      {stale && (
        <Notice
          tone="warning"
          className="sticky top-2 z-10 border"
          title={`${someNames(moved.map(({ name }) => name))} changed while this page was open`}
          actions={
            <Button size="sm" onClick={() => setSeen(items)}>
              Continue
            </Button>
          }
        >
          The page shows the new content. Read it before you give a verdict.
        </Notice>
      )}
      <Paged entries={items} size={20}>
        {(shown) =>
          shown.map((item) => <ItemCard key={keyOf(item)} change={change} item={item} stale={stale} />)
        }
      </Paged>
    </Section>
  );
}

/** The items, and then the evidence. */
export function OpenChange({ change }: { change: ChangePage }): ReactElement {
  const preflight = useChangePreflight(change);
  const impact = useImpact(change);
  const hash = preflight.data && ` (${shortHash(preflight.data.hash)})`;
  return (
    <>
      <Items change={change} />
      <Section
        title="Impact preview"
        description="Saved conversations, scenarios and examples, replayed under what is live and under this change, with the local selector."
      >
        <SlowQuery query={impact} doing="Replaying…">
          {(replayed) => <ImpactPreview {...replayed} />}
        </SlowQuery>
      </Section>
      <Section title="Overlaps and findings">
        <SlowQuery query={preflight} doing={CHECKING}>
          {(checked) => <Concerns {...checked} />}
        </SlowQuery>
      </Section>
      <Section title="Test results" description={`For exactly the content that would go live${hash ?? ""}.`}>
        <SlowQuery query={preflight} doing={CHECKING}>
          {({ safety, own_tests }) =>
            safety && own_tests ? (
              <>
                <TestResults
                  title="Safety suite"
                  none="The affected services have no safety case."
                  report={safety}
                  change={change}
                />
                <TestResults
                  title="Other tests of these items"
                  none="They have no other examples or scenarios."
                  report={own_tests}
                  change={change}
                />
              </>
            ) : (
              <p className="text-muted">The tests could not run.</p>
            )
          }
        </SlowQuery>
      </Section>
    </>
  );
}
