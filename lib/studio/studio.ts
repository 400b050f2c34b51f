import type { Ports, Stores } from "@/lib/workspace/stores";

/** All that a running studio holds on to. The order of folders keeps this type from the features. */
export interface Studio extends Stores, Ports {
  firstRun: {
    /** Lets the first admin in, where other machines can reach the studio. */
    setupToken: string;
    /** Set while the sample is being made. It never rejects. */
    preparing?: Promise<void>;
    /** What `startOver` or a restore has put in this studio's place. */
    successor?: Promise<Studio>;
  };
  /** Closes this database and sets it aside. Gives a blank studio in the same file, on the same models. */
  startOver(): Promise<Studio>;
  /** This studio, or the one that has taken its place. Ask on each request. */
  current(): Promise<Studio>;
  close(): Promise<void>;
}
