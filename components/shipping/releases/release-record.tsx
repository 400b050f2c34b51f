import type { ReactElement, ReactNode } from "react";
import { itemHref } from "@/components/drafts/submitting/links";
import { Badge } from "@/components/ui/badge";
import { Fold, Paged } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { groupBy } from "@/lib/domain/group-by";
import type { Approval, ReleaseException, ReleaseInfo } from "@/lib/domain/release";
import { someNames } from "@/lib/formats/wording";
import { describeEvidence, describeException, EXCEPTION_NAMES } from "./wording";

/** What one reviewer approved for one reason. */
function Verdict({ approvals }: { approvals: readonly Approval[] }): ReactNode {
  const [first] = approvals;
  if (!first) return null;
  return (
    <li className="wrap-anywhere">
      <p>
        <span className="font-medium">{first.reviewer}</span>{" "}
        <span className="text-muted text-xs">
          <When at={first.at} />
        </span>
      </p>
      <q className="block whitespace-pre-wrap">{first.reason}</q>
      <p className="flex flex-wrap items-center gap-x-3 text-muted text-xs/6">
        <Paged entries={approvals} size={8} className="">
          {(shown) =>
            shown.map((approval) => (
              <Link
                key={keyOf(approval)}
                href={itemHref(approval, approval.version)}
                className="hover:text-accent"
              >
                {approval.name}
                {approval.version > 0 && ` v${approval.version}`}
              </Link>
            ))
          }
        </Paged>
      </p>
    </li>
  );
}

function ExceptionText({ exception }: { exception: ReleaseException }): ReactElement {
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      {describeException(exception, someNames)}
      {exception.reason && <q className="block">{exception.reason}</q>}
    </p>
  );
}

/** Who answers for a release, and on what evidence. */
export function ReleaseRecord({ exceptions, approvals, evidence }: ReleaseInfo): ReactElement {
  const gaps = exceptions.filter(({ kind }) => kind === "known_gap");
  const others = exceptions.filter(({ kind }) => kind !== "known_gap");
  return (
    <>
      {exceptions.length > 0 && (
        <Section title="Exceptions" explain={gaps.length > 0 ? ["Known gap"] : undefined}>
          {others.map((exception) => (
            <Notice key={JSON.stringify(exception)} tone="warning" title={EXCEPTION_NAMES[exception.kind]}>
              <ExceptionText exception={exception} />
            </Notice>
          ))}
          {gaps.length > 0 && (
            <Fold summary={<Badge tone="warning">{counted(gaps.length, "known gap")}</Badge>}>
              {gaps.map((gap) => (
                <ExceptionText key={JSON.stringify(gap)} exception={gap} />
              ))}
            </Fold>
          )}
        </Section>
      )}
      <Section title="Approvals">
        {approvals.length === 0 ? (
          <p className="text-muted">
            {others.length === 0
              ? "None was needed: it changed nothing that is protected."
              : "None. It went live under an exception."}
          </p>
        ) : (
          <Paged
            entries={[...groupBy(approvals, ({ reviewer, reason }) => `${reviewer} ${reason}`)]}
            size={10}
          >
            {(shown) => (
              <ul className="flex flex-col gap-2">
                {shown.map(([key, alike]) => (
                  <Verdict key={key} approvals={alike} />
                ))}
              </ul>
            )}
          </Paged>
        )}
      </Section>
      <Section title="Tests before it went live" explain={["Safety suite", "Local selector"]}>
        <p className="wrap-anywhere whitespace-pre-line">{describeEvidence(evidence).join("\n")}</p>
      </Section>
    </>
  );
}
