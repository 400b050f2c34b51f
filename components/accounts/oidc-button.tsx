import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactElement } from "react";
import { call, openApi } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { destination } from "./addresses";

export function OidcButton({ landing }: { landing: string }): ReactElement {
  const begin = useMutation({
    mutationFn: () => call(openApi["sign-in"].oidc.$post({ json: { next: destination(landing) } })),
    onSuccess: ({ url }) => window.location.assign(url),
  });
  return (
    <div className="flex flex-col gap-3 border-t pt-4">
      <Button icon={KeyRound} busy={begin.isPending} onClick={() => begin.mutate()}>
        Continue with single sign-on
      </Button>
      {begin.error && <Notice tone="danger">{begin.error.message}</Notice>}
    </div>
  );
}
