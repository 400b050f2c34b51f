import { useEffect } from "react";
import { redirect } from "./addresses";

export function Redirect({ to }: { to: string }): null {
  useEffect(() => redirect(to), [to]);
  return null;
}
