import { Ban, MessagesSquare, Pencil, Rocket } from "lucide-react";
import { type ReactElement, useState } from "react";
import { call } from "@/components/data/api";
import { usePermission, usePerson } from "@/components/data/session";
import { playgroundHref } from "@/components/drafts/submitting/links";
import { changeApi, useReviewAction } from "@/components/drafts/submitting/review-data";
import { ReasonDialog } from "@/components/shipping/reason-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import { AmendDialog } from "./amend-dialog";
import { PublishDialog } from "./publish-dialog";

function WithdrawChange({ number, onClose }: { number: number; onClose: () => void }): ReactElement {
  const mutation = useReviewAction(async (reason: string) => {
    await call(changeApi.withdrawal.$post({ param: { number }, json: { reason } }));
    return "Change withdrawn";
  });
  return (
    <ReasonDialog
      optional
      danger
      title="Withdraw this change"
      description="The drafts stay as they are, and can be submitted again. Their approvals end here. A rejection or a request for changes stays with them."
      label="Reason (optional)"
      action="Withdraw"
      mutation={mutation}
      onClose={onClose}
    />
  );
}

/** A link with `?publish=share` opens the dialog on a share of conversations. */
export function ChangeActions({ change }: { change: ChangePage }): ReactElement {
  const { number, state, status, items, ready, author } = change;
  const [dialog, open] = useState<"publish" | "amend" | "withdraw">();
  const close = (): void => open(undefined);
  const [linked] = useQueryValue("publish");
  const [isToShare, offerShare] = useState(linked === "share" && ready.length > 0);
  const isAuthor = usePerson()?.email === author;
  const canAmend = usePermission("review") || isAuthor;
  const canPublish = usePermission("publish");
  const isPart = ready.length > 0 && status !== "ready";
  return (
    <>
      {state !== "withdrawn" && (
        <ButtonLink
          icon={MessagesSquare}
          href={playgroundHref(`change:${number}`, items[0]?.services[0]?.id)}
        >
          Open in playground
        </ButtonLink>
      )}
      {state === "open" && canPublish && (
        <Button
          variant={status === "ready" ? "primary" : "secondary"}
          icon={Rocket}
          disabled={ready.length === 0}
          onClick={() => open("publish")}
        >
          {isPart ? `Publish ${ready.length} cleared…` : "Publish…"}
        </Button>
      )}
      {state === "open" && canAmend && (
        <Menu
          label="More about this change"
          items={[
            { label: "Edit the change…", icon: Pencil, onSelect: () => open("amend") },
            { label: "Withdraw the change…", icon: Ban, danger: true, onSelect: () => open("withdraw") },
          ]}
        />
      )}
      {dialog === "publish" && <PublishDialog change={change} to="everyone" onClose={close} />}
      {isToShare && canPublish && (
        <PublishDialog change={change} to="share" onClose={() => offerShare(false)} />
      )}
      {dialog === "amend" && <AmendDialog change={change} onClose={close} />}
      {dialog === "withdraw" && <WithdrawChange number={number} onClose={close} />}
    </>
  );
}
