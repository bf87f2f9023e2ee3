/** What the manual says of a client beyond its record. No program loads it. */
export interface About {
  /** The release that the tests run. */
  readonly version?: string;
  /** When it runs a call with no guard, each as the end of a sentence. */
  readonly failsOpen: readonly string[];
}
