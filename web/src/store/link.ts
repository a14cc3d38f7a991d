// A link's fragment is `#v1.` and then base64url(zlib(JSON)). The zlib checksum shows a link that was cut or changed.
import * as v from "valibot";

const VERSION = 1;
/** A short link can unpack to gigabytes, so unpacking stops here. */
const MAX_BYTES = 500_000;

const Shared = v.object({
  /** The built-in that the rules started from. */
  game: v.string(),
  /** Left out when they are the built-in's own. */
  rules: v.optional(v.string()),
  position: v.string(),
  first: v.optional(v.picklist(["alice", "bob"]), "alice"),
  /** Left out when it is the built-in's own. */
  claim: v.optional(v.string()),
  drawClaim: v.optional(v.string()),
  grundy: v.optional(v.boolean()),
});

export type Shared = v.InferOutput<typeof Shared>;

/** A link cannot be made or read. The message is for the reader. */
export class LinkError extends Error {}

const DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for it again.";
const TOO_LARGE = `A link holds at most ${MAX_BYTES / 1000} kB of rules and position, and this is more.`;

async function through(bytes: Uint8Array<ArrayBuffer>, coder: GenericTransformStream): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<Uint8Array<ArrayBuffer>>(coder).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      throw new LinkError(TOO_LARGE);
    }
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** The fragment, with its `#`, that shares these rules and this position. */
export async function encodeLink(shared: Shared): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(v.parse(Shared, shared)));
  if (json.length > MAX_BYTES) throw new LinkError(TOO_LARGE);
  const packed = await through(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** What a fragment shares, or a LinkError. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const version = Number(/^#v(\d{1,6})\./.exec(fragment)?.[1]);
  if (version > VERSION) {
    throw new LinkError(
      `This link was made by a newer playground: its format is version ${version}, and this page reads ${VERSION}. ` +
        "Update whowins to open it.",
    );
  }
  // Punctuation from the sentence around a link is often copied with it.
  const body = /^#v1\.([\w-]+)[.,;:!?)\]]*$/.exec(fragment)?.[1];
  if (body === undefined) throw new LinkError(DAMAGED);
  try {
    const packed = Uint8Array.from(atob(body.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = new TextDecoder("utf-8", { fatal: true }).decode(
      await through(packed, new DecompressionStream("deflate")),
    );
    return v.parse(Shared, JSON.parse(json));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  }
}
