import Link from "next/link";
import type { ReactElement } from "react";
import { itemHref } from "@/components/drafts/submitting/links";
import { Badge } from "@/components/ui/badge";
import { Fold, Paged } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import type { Approval, ReleaseException, ReleaseInfo } from "@/lib/domain/release";
import { describeEvidence, describeException, EXCEPTION_NAMES } from "./wording";

function ApprovalLine({ approval }: { approval: Approval }): ReactElement {
  const { name, version, reviewer, reason, at } = approval;
  return (
    <li className="wrap-anywhere">
      <Link href={itemHref(approval, version)} prefetch={false} className="font-medium hover:text-accent">
        {name}
        {version > 0 && ` v${version}`}
      </Link>{" "}
      <span className="text-muted text-xs">
        {reviewer} · <When at={at} />
      </span>
      <q className="block whitespace-pre-wrap text-muted">{reason}</q>
    </li>
  );
}

function ExceptionText({ exception }: { exception: ReleaseException }): ReactElement {
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      {describeException(exception)}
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
          <Paged entries={approvals} size={10}>
            {(shown) => (
              <ul className="flex flex-col gap-2">
                {shown.map((approval) => (
                  <ApprovalLine key={`${keyOf(approval)} ${approval.reviewer}`} approval={approval} />
                ))}
              </ul>
            )}
          </Paged>
        )}
      </Section>
      <Section title="Tests at the gate" explain={["Safety suite", "Local selector"]}>
        <p className="wrap-anywhere whitespace-pre-line">{describeEvidence(evidence).join("\n")}</p>
      </Section>
    </>
  );
}
