/** The names of the states that hold, as a `class` attribute. */
export function classesOf(states: Readonly<Record<string, boolean>>): string {
  return Object.keys(states)
    .filter((state) => states[state])
    .join(" ");
}
