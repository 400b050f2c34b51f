export interface ReadOptions {
  /**
   * For the checks, which report on what the author wrote: an unknown service is kept and is no error,
   * and no default service brings together behaviors that name services of their own.
   */
  servicesAsWritten?: boolean;
}
