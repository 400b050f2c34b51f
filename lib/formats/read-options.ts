export interface ReadOptions {
  /**
   * For the checks, which report on what the author wrote: an unknown service is kept and is no error,
   * and no default service brings together behaviors that name services of their own.
   */
  servicesAsWritten?: boolean;
  /** Gets a line for each thing that was not carried over as it stood. */
  onNote?: (line: string) => void;
}
