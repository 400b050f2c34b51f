import type { ReactElement } from "react";
import { JobProgress, Waiting } from "@/components/data/job-progress";
import { useChangePreflight, useImpact } from "@/components/drafts/submitting/review-data";
import { Section } from "@/components/ui/page";
import { SlowQuery } from "@/components/ui/slow-query";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { ChangeItems } from "./change-items";
import { Concerns } from "./concerns";
import { ImpactPreview } from "./impact-preview";
import { ProbeSection } from "./probe-section";
import { TestResults } from "./test-results";

/** The items, and then the evidence. */
export function OpenChange({ change }: { change: ChangePage }): ReactElement {
  const preflight = useChangePreflight(change);
  const impact = useImpact(change);
  const checking = <Waiting doing="Waiting for the checks" />;
  return (
    <>
      <ChangeItems change={change} />
      <Section
        title="Impact preview"
        description="Saved conversations, scenarios and examples, replayed on what is live and on this change, with no chat model."
      >
        <SlowQuery
          query={impact}
          meanwhile={preflight.isPending ? checking : <JobProgress job={`impact:${change.number}`} />}
        >
          {(replayed) => <ImpactPreview {...replayed} />}
        </SlowQuery>
      </Section>
      <ProbeSection change={change} />
      <Section title="Overlaps and findings" explain={["Overlap", "Finding", "Waiver"]}>
        <SlowQuery query={preflight} meanwhile={checking}>
          {(checked) => <Concerns {...checked} />}
        </SlowQuery>
      </Section>
      <Section
        title="Test results"
        explain={["Safety suite", "Known gap", "Local selector"]}
        description="For exactly the content that would go live."
      >
        <SlowQuery query={preflight} meanwhile={checking}>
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
