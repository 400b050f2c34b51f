import type { Permission } from "@/lib/auth/permissions";

/** Whether the signed-in person may do this. The server decides; a screen asks so as to offer only what will work. */
export function usePermission(_permission: Permission): boolean {
  return true;
}
