"use client";

import { useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { call, openApi } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { PERSON_ROLES } from "@/lib/domain/account";
import type { SessionView } from "@/lib/studio/first-run/session-view";
import { AccountForm, EMAIL } from "./account-form";
import { destination, enter } from "./addresses";
import { ChoiceButton } from "./choice-button";
import { Entrance } from "./entrance";
import { OidcButton } from "./oidc-button";
import { Redirect } from "./redirect";
import { ROLE_WORDS } from "./roles";
import { useSampleSignIn } from "./use-sample-sign-in";

const FIELDS = [
  { ...EMAIL, autoFocus: true },
  { name: "password", label: "Password", type: "password", autoComplete: "current-password" },
] as const;

/** By better-auth's codes. The address bar's own words are never shown. */
const OIDC_FAILURES = new Map([
  ["signup_disabled", "That address has no open invitation here, or the provider has not verified it."],
  ["account_not_linked", "The provider has not verified that address."],
  ["account_disabled", "This account has been disabled. An admin can enable it again."],
]);

function SampleSignIn({ landing }: SessionView): ReactElement {
  const signIn = useSampleSignIn(() => enter(destination(landing)));
  return (
    <Entrance
      title="Explore the example"
      description="This is a sample workspace for a health app. Pick a role to look around. You can switch at any time."
      footer={
        <>
          Ready for your own work?{" "}
          <Link href="/welcome" className="font-medium text-accent hover:underline">
            Start my workspace
          </Link>
        </>
      }
    >
      <div className="flex flex-col gap-2">
        {PERSON_ROLES.map((role) => (
          <ChoiceButton
            key={role}
            label={ROLE_WORDS[role].label}
            busy={signIn.variables === role && !signIn.isError}
            disabled={signIn.isPending}
            onClick={() => signIn.mutate(role)}
          >
            {ROLE_WORDS[role].can}
          </ChoiceButton>
        ))}
      </div>
    </Entrance>
  );
}

function PasswordSignIn({ landing, has_oidc }: SessionView): ReactElement {
  const failure = useSearchParams().get("error");
  return (
    <Entrance title="Sign in" footer="No account, or lost your password? Ask whoever runs this studio.">
      {failure && (
        <Notice tone="danger">
          {OIDC_FAILURES.get(failure) ?? "Single sign-on did not finish. Try again."}
        </Notice>
      )}
      <AccountForm
        fields={FIELDS}
        action="Sign in"
        onSubmit={async (typed) => {
          await call(
            openApi["sign-in"].$post({ json: { email: typed("email"), password: typed("password") } }),
          );
          enter(destination(landing));
        }}
      />
      {has_oidc && <OidcButton landing={landing} />}
    </Entrance>
  );
}

export function SignIn(): ReactElement {
  return (
    <QueryState query={useSession()}>
      {(session) => {
        if (session.workspace === "new") return <Redirect to="/welcome" />;
        if (session.person) return <Redirect to={destination(session.landing)} />;
        return session.workspace === "sample" ? (
          <SampleSignIn {...session} />
        ) : (
          <PasswordSignIn {...session} />
        );
      }}
    </QueryState>
  );
}
