// Stdin and stdout, many bytes to a system call.
import { print } from "./output.ts";
import { streams } from "./runtime/streams.ts";

export const CHUNK_BYTES = 1 << 18;
const NEWLINE = 10;
const LAST_ASCII = 127;

/**
 * A web stream would allocate every chunk, and costs 7 MB and more time to load
 * than a judge's file takes to read.
 */
export function* stdinChunks(): Generator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let length; (length = streams.read(buffer)) > 0;) {
    yield buffer.subarray(0, length);
  }
}

/** Gathers answers, so that many share one write. Most are short and ASCII. */
export class Batch {
  readonly #bytes: Uint8Array = new Uint8Array(1 << 16);
  #length = 0;

  addLine(line: string): void {
    if (this.#length + line.length >= this.#bytes.length) this.flush();
    const bytes = this.#bytes;
    let length = this.#length;
    for (let i = 0; i < line.length; i++) {
      const code = line.charCodeAt(i);
      if (code > LAST_ASCII || length + 1 === bytes.length) {
        this.flush();
        return print(`${line}\n`);
      }
      bytes[length++] = code;
    }
    bytes[length++] = NEWLINE;
    this.#length = length;
  }

  flush(): void {
    print(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
  }
}
