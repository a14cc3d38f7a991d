import type { Command } from "./command.js";

export async function importCommand(name: string): Promise<Command> {
  return (await import(`./commands/${name}.js`)).default;
}
