/** The helper functions of one language, of which a program gets only those that it needs. */
export class Library {
  /** By name, in the order of the source. */
  private readonly helpers = new Map<string, string>();

  /** `source` has a blank line between helpers and none inside one. `definition` finds the name in each. */
  constructor(source: string, definition: RegExp) {
    for (const code of source.trim().split(/\n\n+/)) this.helpers.set(definition.exec(code)?.[1] ?? code, code);
  }

  has(name: string): boolean {
    return this.helpers.has(name);
  }

  get(name: string): string | undefined {
    return this.helpers.get(name);
  }

  /** The helpers that `code` uses, and those that they use. */
  neededBy(code: string): string[] {
    const needed = new Set<string>();
    const scan = (text: string): void => {
      const bare = text.replace(/"(?:[^"\\\n]|\\.)*"|^ *(?:\/\/|#) .*/gm, "");
      for (const [name] of bare.matchAll(/(?<![\w$]|::|(?<!\.\.)\.)[A-Za-z_]\w*/g)) {
        if (!this.helpers.has(name) || needed.has(name)) continue;
        needed.add(name);
        scan(this.helpers.get(name) as string);
      }
    };
    scan(code);
    return [...this.helpers].flatMap(([name, helper]) => (needed.has(name) ? [helper] : []));
  }
}
