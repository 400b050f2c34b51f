import NextLink from "next/link";
import type { ComponentProps, ReactElement } from "react";

/** Every page is rendered on request, so a prefetch brings nothing and holds up the requests that matter. */
export function Link(props: Omit<ComponentProps<typeof NextLink>, "prefetch">): ReactElement {
  return <NextLink {...props} prefetch={false} />;
}
