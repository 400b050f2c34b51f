import { countPeople } from "./account-store";
import type { Database, Transaction } from "./database";

/** True until a second account has ever existed, since no account is ever deleted. */
export function isAloneWithin(database: Database | Transaction): boolean {
  return countPeople(database) === 1;
}

export async function isAlone(database: Database): Promise<boolean> {
  return isAloneWithin(database);
}
