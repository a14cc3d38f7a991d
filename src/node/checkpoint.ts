// A checkpoint file: a line that names the format, a line of JSON, the values, and the SHA-256 of all that.
import { createHash, randomBytes } from "node:crypto";
import { access, constants, type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../rules/errors.js";
import { inspect } from "../rules/print.js";
import type { CheckpointStore, Restore } from "../theory/heaps/checkpoint.js";
import type { ValueArray, Width } from "../theory/heaps/store.js";
import { fileFault } from "./files.js";

const VERSION = 1;
const FIRST_LINE = /^whowins checkpoint (\d{1,9})\n/;
const CHECKSUM_BYTES = 32;
/** Room for the name of the largest subtraction set. */
const LONGEST_HEADER = 12_000_000;
/** Node reads, writes and hashes less than 2 GB at a time. */
const CHUNK = 2 ** 26;

interface Header {
  readonly game: string;
  readonly count: number;
  readonly width: Width;
}

function* chunks(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK) yield bytes.subarray(start, start + CHUNK);
}

function checksum(header: Uint8Array, values: Uint8Array): Buffer {
  const hash = createHash("sha256").update(header);
  for (const chunk of chunks(values)) hash.update(chunk);
  return hash.digest();
}

/** Fills `bytes` from the file, as far as the file goes. */
async function readAt<T extends Uint8Array>(file: FileHandle, position: number, bytes: T): Promise<T> {
  for (let done = 0; done < bytes.length; ) {
    const { bytesRead } = await file.read(bytes, done, Math.min(bytes.length - done, CHUNK), position + done);
    if (bytesRead === 0) break;
    done += bytesRead;
  }
  return bytes;
}

function parseHeader(line: string): Header | undefined {
  try {
    const { game, count, width } = JSON.parse(line);
    const sound = typeof game === "string" && Number.isSafeInteger(count) && count > 0 && [1, 2, 4].includes(width);
    return sound ? { game, count, width } : undefined;
  } catch {
    return undefined;
  }
}

class CheckpointFile implements CheckpointStore {
  private readonly path: string;
  /** Where a symbolic link leads, so that saving keeps the link. */
  private target: string;

  constructor(path: string) {
    this.path = path;
    this.target = path;
  }

  async load(game: string, restore: Restore): Promise<void> {
    await this.explaining("use", async () => {
      const found = await stat(this.path).catch((error) =>
        error.code === "ENOENT" ? undefined : Promise.reject(error),
      );
      if (found) {
        if (!found.isFile()) throw this.refusal("is not a file");
        this.target = await realpath(this.path);
        await this.read(found.size, game, restore);
      }
      // Better to hear of it now than after an hour's work.
      await access(dirname(this.target), constants.W_OK);
    });
  }

  /** Writes a new file beside the old and renames it, so a kill at any moment leaves one of them whole. */
  async save(game: string, values: ValueArray): Promise<void> {
    const fields: Header = { game, count: values.length, width: values.BYTES_PER_ELEMENT as Width };
    const header = Buffer.from(`whowins checkpoint ${VERSION}\n${JSON.stringify(fields)}\n`);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const temporary = `${this.target}.${randomBytes(4).toString("hex")}.tmp`;
    await this.explaining("save", async () => {
      const file = await open(temporary, "wx");
      try {
        try {
          for (const piece of [header, ...chunks(bytes), checksum(header, bytes)]) await file.writeFile(piece);
          await file.sync();
        } finally {
          await file.close();
        }
        await rename(temporary, this.target);
      } finally {
        await rm(temporary, { force: true });
      }
    });
  }

  private async read(size: number, game: string, restore: Restore): Promise<void> {
    const file = await open(this.target);
    try {
      const { header, fields } = await this.readHeader(file, size);
      const end = header.length + fields.count * fields.width;
      if (size !== end + CHECKSUM_BYTES) throw this.refusal("is damaged: it does not have the length that it states");
      if (fields.game !== game) {
        throw this.refusal(`is a checkpoint of ${inspect(fields.game)}, not of ${inspect(game)}`);
      }
      await restore(fields.count, fields.width, async (bytes) => {
        await readAt(file, header.length, bytes);
        const stated = await readAt(file, end, Buffer.alloc(CHECKSUM_BYTES));
        if (!stated.equals(checksum(header, bytes))) throw this.refusal("is damaged: its checksum does not match");
      });
    } finally {
      await file.close();
    }
  }

  private async readHeader(file: FileHandle, size: number): Promise<{ header: Buffer; fields: Header }> {
    let start = await readAt(file, 0, Buffer.alloc(Math.min(size, 4096)));
    const [firstLine, version] = FIRST_LINE.exec(start.toString("latin1")) ?? [];
    if (!firstLine) throw this.refusal("is not a whowins checkpoint");
    if (Number(version) !== VERSION) {
      throw this.refusal(`is a checkpoint of format ${version}, but this whowins reads format ${VERSION}`);
    }
    if (!start.includes("\n", firstLine.length)) {
      start = await readAt(file, 0, Buffer.alloc(Math.min(size, LONGEST_HEADER)));
    }
    const header = start.subarray(0, start.indexOf("\n", firstLine.length) + 1);
    const fields = parseHeader(header.toString("utf8", firstLine.length));
    if (!fields) throw this.refusal("is damaged: its header cannot be read");
    return { header, fields };
  }

  private refusal(cause: string): InputError {
    return new InputError(`${this.path} ${cause}. It was left as it is; give --checkpoint another file.`);
  }

  /** Runs `action`, and turns a fault of the file system into a message. */
  private async explaining(verb: string, action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      throw (error as NodeJS.ErrnoException).syscall ? fileFault(`${verb} the checkpoint`, this.path, error) : error;
    }
  }
}

/** Keeps a heap game's values in the file at `path`, which need not exist yet. */
export function checkpointFile(path: string): CheckpointStore {
  if (path === "") throw new InputError("--checkpoint needs the name of a file");
  return new CheckpointFile(path);
}
