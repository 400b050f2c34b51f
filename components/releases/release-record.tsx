import Link from "next/link";
import type { ReactElement } from "react";
import { Paged } from "@/components/review/fold";
import { itemHref } from "@/components/review/links";
import { When } from "@/components/review/when";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { keyOf } from "@/lib/domain/change";
import type { Approval, ReleaseInfo } from "@/lib/domain/release";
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

/** Who answers for a release, and on what evidence. */
export function ReleaseRecord({ exceptions, approvals, evidence }: ReleaseInfo): ReactElement {
  const isOrdinary = exceptions.every(({ kind }) => kind === "known_gap");
  return (
    <>
      {exceptions.length > 0 && (
        <Section title="Exceptions">
          {exceptions.map((exception) => (
            <Notice key={JSON.stringify(exception)} tone="warning" title={EXCEPTION_NAMES[exception.kind]}>
              <p className="whitespace-pre-wrap">{describeException(exception)}</p>
              <q className="whitespace-pre-wrap">{exception.reason}</q>
            </Notice>
          ))}
        </Section>
      )}
      <Section title="Approvals">
        {approvals.length === 0 ? (
          <p className="text-muted">
            {isOrdinary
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
      <Section title="Tests at the gate">
        <p className="wrap-anywhere whitespace-pre-line">{describeEvidence(evidence).join("\n")}</p>
      </Section>
    </>
  );
}
