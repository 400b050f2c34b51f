import type { Database } from "./database";

/** Those whose last attempt worked. One that was just opened is not among them, as its last process may have left text. */
const emptied = new WeakSet<Database>();

/**
 * Deleted text stays in the files until the write-ahead log is emptied. A reader, such as a backup, prevents that, and
 * waiting would stall every request, so `retryEmptyingWriteLog` finishes the job.
 */
export async function emptyWriteLog(database: Database): Promise<void> {
  const { $client } = database;
  const timeout = $client.pragma("busy_timeout", { simple: true });
  emptied.delete(database);
  $client.pragma("busy_timeout = 0");
  try {
    const busy = $client.pragma("wal_checkpoint(TRUNCATE)", { simple: true });
    if (busy === 0) emptied.add(database);
  } finally {
    $client.pragma(`busy_timeout = ${timeout}`);
  }
}

export async function retryEmptyingWriteLog(database: Database): Promise<void> {
  if (!emptied.has(database)) await emptyWriteLog(database);
}
