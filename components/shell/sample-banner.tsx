import type { ReactElement } from "react";
import { ROLE_WORDS } from "@/components/accounts/roles";
import { useSampleSignIn } from "@/components/accounts/use-sample-sign-in";
import { Link } from "@/components/ui/link";
import { PERSON_ROLES, type PersonRole } from "@/lib/domain/account";

export function SampleBanner({ role: current }: { role: PersonRole }): ReactElement {
  const signIn = useSampleSignIn(() => window.location.reload());
  return (
    <section
      aria-label="Sample workspace"
      className="flex min-h-8 shrink-0 items-center gap-1 max-md:flex-wrap max-md:py-1 border-b bg-accent-soft px-5 text-xs"
    >
      <p className="mr-auto truncate text-muted">
        <span className="font-medium text-ink">This is a sample workspace.</span> Try anything: only this
        computer can reach it.
      </p>
      <span className="mr-1 shrink-0 text-muted">Act as</span>
      {PERSON_ROLES.map((role) => (
        <button
          key={role}
          type="button"
          aria-pressed={role === current}
          title={ROLE_WORDS[role].can}
          disabled={signIn.isPending}
          onClick={() => signIn.mutate(role)}
          className="h-6 rounded px-2 font-medium text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-sm"
        >
          {ROLE_WORDS[role].label}
        </button>
      ))}
      <Link href="/welcome" className="ml-3 shrink-0 font-medium text-accent hover:underline">
        Start my workspace
      </Link>
    </section>
  );
}
