import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { on, TESTS_KEY, testsApi } from "@/components/behaviors/fixes/tests-data";
import { call } from "@/components/data/api";
import { PathsView } from "@/components/quality/paths/paths-view";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { QueryState } from "@/components/ui/query-state";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Paths } from "@/lib/domain/paths";
import type { ReportRow } from "@/lib/quality/test-sets/report";
import { ConfidenceBands } from "./confidence-bands";

const NO_PATHS =
  "No test moves from one behavior to another. Add a scenario or a conversation with several turns.";

function TestPaths({ serviceId }: { serviceId: string }): ReactElement {
  const query = useQuery<Paths>({
    queryKey: [...TESTS_KEY, serviceId, "paths"],
    queryFn: () => call(testsApi.paths.$get(on(serviceId))),
  });
  return <QueryState query={query}>{(paths) => <PathsView paths={paths} none={NO_PATHS} />}</QueryState>;
}

/** The two pictures of a service's tests, each behind a button and with an address of its own. */
export function TestPictures({
  serviceId,
  rows,
}: {
  serviceId: string;
  rows: readonly ReportRow[];
}): ReactElement {
  const [picture, show] = useQueryValue("picture");
  const close = (): void => show(null);
  return (
    <>
      <Button size="sm" variant="ghost" onClick={() => show("confidence")}>
        Confidence
      </Button>
      <Button size="sm" variant="ghost" onClick={() => show("paths")}>
        Paths
      </Button>
      {picture === "confidence" && (
        <Dialog
          shape="sheet"
          title="Does confidence track accuracy?"
          description="On the tests of the chosen set and behavior."
          onClose={close}
        >
          <ConfidenceBands rows={rows} />
        </Dialog>
      )}
      {picture === "paths" && (
        <Dialog
          shape="wide"
          title="Paths between behaviors"
          description="As all of the service's tests take them, on your drafts."
          onClose={close}
        >
          <TestPaths serviceId={serviceId} />
        </Dialog>
      )}
    </>
  );
}
