import { toast } from "sonner";

/** Says whether it worked. `what` names the text, as in "Link". */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    toast.error(`The browser did not allow copying. Select the ${what.toLowerCase()} and copy it instead.`);
  }
}
