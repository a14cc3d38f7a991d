/** A binary heap of items by priority, in arrays that the caller has sized. */
export class MinQueue {
  size = 0;
  private readonly items: Int32Array;
  private readonly priorities: Int32Array;

  constructor(items: Int32Array, priorities: Int32Array) {
    this.items = items;
    this.priorities = priorities;
  }

  push(item: number, priority: number): void {
    let at = this.size++;
    for (; at > 0 && this.priorities[(at - 1) >> 1] > priority; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.items[at] = item;
    this.priorities[at] = priority;
  }

  pop(): number {
    const { priorities } = this;
    const least = this.items[0];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priorities[last]) break;
      this.move(child, at);
      at = child;
    }
    this.move(last, at);
    return least;
  }

  private move(from: number, to: number): void {
    this.items[to] = this.items[from];
    this.priorities[to] = this.priorities[from];
  }
}
