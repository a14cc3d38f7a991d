/** What keeps a proof from going on, and where that is written. */
export class Obstacle extends Error {
  /** The rule, and the line of the game's file. */
  readonly place: { readonly rule?: string | undefined; readonly line?: number | undefined };

  constructor(message: string, place: Obstacle["place"] = {}) {
    super(message);
    this.place = place;
  }
}

/** What `work` gives, or the obstacle that stopped it. */
export async function orObstacle<T>(work: () => T | Promise<T>): Promise<T | Obstacle> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}

/** A law would hold for want of positions. */
export class NoPositions extends Obstacle {
  constructor() {
    super("no position was found that is in bounds, `valid` and no goal, so there is nothing to prove");
  }
}
