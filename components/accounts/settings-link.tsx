import type { ComponentProps, ReactElement } from "react";
import { usePermission } from "@/components/data/session";
import { Link } from "@/components/ui/link";

/** Words in a sentence that lead an admin to the settings. For anyone else they stay words. */
export function SettingsLink(props: Omit<ComponentProps<typeof Link>, "href">): ReactElement {
  if (usePermission("configure")) return <Link {...props} href="/settings" />;
  return <span title="An admin can change this in Settings">{props.children}</span>;
}
