import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { call, openApi } from "@/components/data/api";
import { Notice } from "@/components/ui/notice";
import { Entrance } from "./entrance";
import { Redirect } from "./redirect";
import { useLinkToken } from "./use-link-token";

/** Shows the server the secret in the address, and loads the page again without it. */
export function SetupLink(): ReactElement | null {
  const token = useLinkToken();
  const opened = useQuery({
    queryKey: ["setup-link", token],
    queryFn: () => call(openApi["setup-link"].$post({ json: { token: token ?? "" } })),
    enabled: Boolean(token),
    retry: false,
  });
  if (opened.isSuccess) return <Redirect to={window.location.pathname + window.location.search} />;
  if (token !== "" && !opened.error) return null;
  return (
    <Entrance
      title="Open the link in your terminal"
      description="It follows “Behavior Studio is running at”, and shows that you are the one who started this studio. This browser needs it only once."
    >
      {opened.error && <Notice tone="danger">{opened.error.message}</Notice>}
    </Entrance>
  );
}
