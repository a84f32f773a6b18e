import type { JudgeLimits } from "../../solvers/core/about.ts";
import { quote } from "../../solvers/core/words.ts";
import { type Flag, type Invocation, UsageError } from "../command.ts";

const MOST_SECONDS = 86_400;
const MOST_MEGABYTES = 1 << 20;

/** `--time-limit` and `--memory-limit`, with their help. */
export function limitFlags(time: string, memory: string): Flag[] {
  return [
    {
      name: "time-limit",
      value: "SECONDS",
      help: time,
      guesses: () => ["timeout"],
    },
    { name: "memory-limit", value: "MB", help: memory },
  ];
}

function amount(
  { values }: Invocation,
  name: string,
  [unit, most]: readonly [string, number],
): number | undefined {
  const value = values.get(name);
  if (value === undefined) return;
  if (+value > 0 && +value <= most) return +value;
  throw new UsageError(
    `--${name} takes ${unit}, above 0 and up to ${most}, not ${quote(value)}`,
  );
}

/** A flag's value in seconds, if the flag was given. */
export function secondsIn(
  invocation: Invocation,
  name: string,
): number | undefined {
  return amount(invocation, name, ["seconds", MOST_SECONDS]);
}

export function givenLimits(invocation: Invocation): Partial<JudgeLimits> {
  return {
    seconds: secondsIn(invocation, "time-limit"),
    megabytes: amount(invocation, "memory-limit", [
      "megabytes",
      MOST_MEGABYTES,
    ]),
  };
}
