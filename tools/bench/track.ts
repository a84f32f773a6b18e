/** A command, and the file for its stdin. */
export interface Runner {
  readonly command: readonly string[];
  readonly input: string;
}

/** One run of a runner. */
export interface Lap {
  readonly ms: number;
  /** The processor time of all its threads. */
  readonly cpuMs: number;
  readonly megabytes: number;
  /** -1 if it crashed or ran out of time. */
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

const PATIENCE_SECONDS = 30;

function run(
  [command, ...args]: readonly string[],
): [stdout: string, stderr: string] {
  const { success, stdout, stderr } = new Deno.Command(command, { args })
    .outputSync();
  const [out, errors] = [stdout, stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  if (!success) throw new Error(`${command} failed\n${errors}`);
  return [out, errors];
}

/** Times whole processes, in a temporary folder of its own. */
export class Track implements Disposable {
  private readonly folder: string = Deno.makeTempDirSync({
    prefix: "fewest-bench-",
  });
  private readonly built: Set<string> = new Set();

  /** Builds a C++ file from this folder, once, and gives the program's path. */
  compiled(name: string): string {
    const program = `${this.folder}/${name}`;
    if (!this.built.has(name)) {
      run(["g++", "-O2", "-o", program, `${import.meta.dirname}/${name}.cpp`]);
      this.built.add(name);
    }
    return program;
  }

  /** Writes a file, and gives its path. */
  file(name: string, text: string): string {
    Deno.writeTextFileSync(`${this.folder}/${name}`, text);
    return `${this.folder}/${name}`;
  }

  /** Has a Python script of this folder write one puzzle's file, and gives its path. */
  written(script: string, seed: number, name: string): string {
    run([
      "python3",
      "-B",
      `${import.meta.dirname}/${script}`,
      this.folder,
      `${seed}`,
      name,
    ]);
    return `${this.folder}/${name}.in`;
  }

  lap({ command, input }: Runner): Lap {
    const [report, stderr] = run([
      this.compiled("measure"),
      `${PATIENCE_SECONDS}`,
      input,
      `${this.folder}/output`,
      ...command,
    ]);
    const [ms, kilobytes, status, cpuMs] = report.split(" ").map(Number);
    const stdout = Deno.readTextFileSync(`${this.folder}/output`);
    return { ms, cpuMs, megabytes: kilobytes / 1024, status, stdout, stderr };
  }

  /**
   * Runs the runners in turn, so that any other load falls on all alike. Gives
   * each one's median run, with its highest peak memory.
   */
  race(runs: number, runners: readonly Runner[]): Lap[] {
    const samples = runners.map((): Lap[] => []);
    for (let round = 0; round < runs; round++) {
      runners.forEach((runner, i) => {
        const lap = this.lap(runner);
        if (lap.status !== 0) {
          throw new Error(
            `${
              runner.command.join(" ")
            } failed with status ${lap.status} after ${lap.ms} ms\n${lap.stderr}`,
          );
        }
        samples[i].push(lap);
      });
    }
    return samples.map((results) => ({
      ...results.sort((a, b) => a.ms - b.ms)[Math.floor((runs - 1) / 2)],
      megabytes: Math.max(...results.map((result) => result.megabytes)),
    }));
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.folder, { recursive: true });
  }
}
