import { toast } from "sonner";

/** Pages served over plain HTTP off localhost have no clipboard, so there `select` marks the text instead. */
export async function copyText(text: string, select: () => void): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    select();
    toast("It is selected. Press Ctrl+C or ⌘C to copy it.");
  }
}
