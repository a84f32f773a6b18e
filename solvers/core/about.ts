/** What a puzzle's help says that its format cannot. */
export interface About {
  /** Where it comes from. */
  readonly origin: string;
  /** The task, in one line. */
  readonly summary: string;
  /** The rules, one paragraph each. */
  readonly rules: readonly string[];
  /** A small judge file. */
  readonly example: string;
}
