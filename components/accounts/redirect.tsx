import { useEffect } from "react";
import { enter } from "./addresses";

export function Redirect({ to }: { to: string }): null {
  useEffect(() => enter(to), [to]);
  return null;
}
