import { useQuery } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { InviteDialog } from "@/components/accounts/invite-dialog";
import { call } from "@/components/data/api";
import { usePermission, usePerson } from "@/components/data/session";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import { changeHref } from "@/components/drafts/submitting/links";
import { changeApi, useReviewAction } from "@/components/drafts/submitting/review-data";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import type { Askable } from "@/lib/shipping/review/ask-reviewer";
import type { ChangePage } from "@/lib/shipping/review/change-page";

function Picker({ change: { number, reviewer, items } }: { change: ChangePage }): ReactNode {
  const canInvite = usePermission("manage_access");
  const reader = usePerson()?.email;
  const [isInviting, setIsInviting] = useState(false);
  const askable = useQuery<Askable[]>({
    queryKey: [WORKSPACE_KEY, "reviewers", number],
    queryFn: () => call(changeApi.reviewers.$get({ param: { number } })),
  });
  const ask = useReviewAction((email: string) =>
    call(changeApi.reviewer.$put({ param: { number }, json: { reviewer: email || null } })),
  );
  const people = (askable.data ?? []).map(({ email, name }) => ({
    value: email,
    label: name === null ? `${email} (invited)` : `${name} (${email})`,
  }));
  const isGone = askable.isSuccess && reviewer && !people.some(({ value }) => value === reviewer);
  const hint =
    askable.isSuccess && people.length === 0
      ? `Nobody else can review this yet.${canInvite ? "" : " An admin can invite a reviewer."}`
      : "It goes to the top of their list. Any reviewer can still answer.";
  return (
    <>
      <Field
        label={reviewer === reader ? "Pass it on" : "Ask for a review"}
        hint={hint}
        error={(ask.error ?? askable.error)?.message}
      >
        {(control) => (
          <Select
            {...control}
            value={reviewer ?? ""}
            options={[
              { value: "", label: "Any reviewer" },
              ...people,
              ...(isGone ? [{ value: reviewer, label: `${reviewer} (can no longer review it)` }] : []),
            ]}
            onChange={ask.mutate}
          />
        )}
      </Field>
      {canInvite && (
        <Button size="sm" icon={UserPlus} className="self-start" onClick={() => setIsInviting(true)}>
          Invite a reviewer…
        </Button>
      )}
      {isInviting && (
        <InviteDialog
          isAlone={items.some(({ you }) => you === "self_approval")}
          review={{ href: changeHref(number), onInvited: ask.mutate }}
          onClose={() => setIsInviting(false)}
        />
      )}
    </>
  );
}

/** Shown while some item lacks an approval. */
export function AskReviewer({ change }: { change: ChangePage }): ReactNode {
  const { author, reviewer, status, items } = change;
  const reader = usePerson()?.email;
  const [canReview, canAuthor] = [usePermission("review"), usePermission("author")];
  const canAsk = canReview || (canAuthor && reader === author);
  if (items.length === 0 || status === "ready" || (!canAsk && reviewer === null)) return null;
  return (
    <Section title={reviewer === reader ? "You were asked to review this" : "Reviewer"}>
      {canAsk ? <Picker change={change} /> : <p className="wrap-anywhere">{reviewer} was asked.</p>}
    </Section>
  );
}
