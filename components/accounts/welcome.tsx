"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { call, openApi } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import type { SessionView } from "@/lib/studio/first-run/session-view";
import { AccountForm, EMAIL, NAME, NEW_PASSWORD } from "./account-form";
import { enter } from "./addresses";
import { ChoiceButton } from "./choice-button";
import { Entrance } from "./entrance";
import { Redirect } from "./redirect";
import { SampleDownload } from "./sample-download";
import { useLinkToken } from "./use-link-token";

function Choices(): ReactElement {
  const router = useRouter();
  const explore = useMutation({
    mutationFn: async () => {
      await call(openApi["first-run"].example.$post());
      enter((await call(openApi.session.$get())).landing);
    },
  });
  const busy = explore.isPending || explore.isSuccess;
  return (
    <Entrance
      title="Welcome"
      description="Write, test, approve and ship the behaviors that steer your AI agents."
    >
      <div className="flex flex-col gap-2">
        <ChoiceButton
          label="Explore the example"
          busy={busy}
          disabled={busy}
          onClick={() => explore.mutate()}
        >
          A sample health app, with a conversation to read and a change to review. No account needed.
        </ChoiceButton>
        <ChoiceButton label="Start my workspace" disabled={busy} onClick={() => router.push("/welcome?own")}>
          An empty workspace, with you as its admin.
        </ChoiceButton>
      </div>
      {explore.error && <Notice tone="danger">{explore.error.message}</Notice>}
    </Entrance>
  );
}

function OwnWorkspace({ workspace, person, offers_example, landing }: SessionView): ReactElement {
  const token = useLinkToken();
  const isSample = workspace === "sample";
  const back = offers_example && (
    <Link
      href={isSample && person ? landing : isSample ? "/sign-in" : "/welcome"}
      className="font-medium text-accent hover:underline"
    >
      {isSample ? "Back to the example" : "Back"}
    </Link>
  );
  return (
    <Entrance title="Start my workspace" description="It starts empty, with you as its admin." footer={back}>
      {isSample && <SampleDownload isSignedIn={person !== null} />}
      <AccountForm
        fields={[{ ...NAME, autoFocus: !isSample }, EMAIL, NEW_PASSWORD]}
        action="Create my workspace"
        onSubmit={async (typed) => {
          const json = {
            name: typed("name"),
            email: typed("email"),
            password: typed("password"),
            token,
          };
          await call(openApi["first-run"].workspace.$post({ json }));
          enter("/behaviors");
        }}
      />
    </Entrance>
  );
}

export function Welcome(): ReactElement {
  const token = useLinkToken();
  const choseOwn = useSearchParams().has("own");
  return (
    <QueryState query={useSession()}>
      {(session) => {
        if (session.workspace === "own") return <Redirect to="/" />;
        if (session.needs_setup_link && !token) {
          return (
            <Entrance
              title="Open the setup link"
              description="This studio has no admin yet, and other machines can reach it. To become its admin, open the one-time link that it printed when it started."
            />
          );
        }
        const hasChoice = session.workspace === "new" && session.offers_example && !choseOwn;
        return hasChoice ? <Choices /> : <OwnWorkspace {...session} />;
      }}
    </QueryState>
  );
}
