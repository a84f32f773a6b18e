import { print } from "./output.ts";

const NEWLINE = 10;
const LAST_ASCII = 127;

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
