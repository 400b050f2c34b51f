"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ApiError, api, call } from "@/components/data/api";
import { QUEUE_KEY } from "@/components/drafts/submitting/review-data";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/domain/display";
import type { UpgradeCheck } from "@/lib/domain/release";

const BAR = "shrink-0 rounded-none border-b px-5 print:hidden";
const SEEN = "upgrade-check-seen";

/** Shown above every page after an upgrade. A failure stays until a release passes. */
export function UpgradeBar(): ReactNode {
  const [seen, setSeen] = useState(() => localStorage.getItem(SEEN));
  const query = useQuery<UpgradeCheck | null>({
    queryKey: [QUEUE_KEY, "upgrade-check"],
    queryFn: () => call(api.releases["upgrade-check"].$get()),
  });
  const { data: check, error } = query;
  if (error instanceof ApiError && error.status === 503) {
    const retry = (
      <Button size="sm" busy={query.isFetching} onClick={() => query.refetch()}>
        Try again
      </Button>
    );
    return (
      <Notice
        tone="warning"
        title="The studio was upgraded, and the live safety suite could not run again"
        className={BAR}
        actions={retry}
      >
        {error.message}
      </Notice>
    );
  }
  if (!check) return null;
  const { release, engine, passed, failures } = check;
  if (failures.length > 0) {
    const risks = (
      <ButtonLink size="sm" href="/releases?tab=risks">
        See the risks
      </ButtonLink>
    );
    return (
      <Notice
        tone="danger"
        title={`Since the upgrade, the live release ${release} fails its safety suite`}
        className={BAR}
        actions={risks}
      >
        <ul className="max-h-20 overflow-y-auto text-xs">
          {[...new Set(failures)].map((failure) => (
            <li key={failure}>{failure}</li>
          ))}
        </ul>
      </Notice>
    );
  }
  if (seen === String(engine)) return null;
  function dismiss(): void {
    localStorage.setItem(SEEN, String(engine));
    setSeen(String(engine));
  }
  const outcome = passed > 0 ? `${counted(passed, "case")} passed` : "it has no case to run";
  return (
    <Notice
      tone="accent"
      icon={CircleCheck}
      className={`${BAR} items-center`}
      title={`The studio was upgraded, and the safety suite of release ${release} ran again: ${outcome}`}
      actions={
        <Button size="sm" variant="ghost" onClick={dismiss}>
          Dismiss
        </Button>
      }
    />
  );
}
