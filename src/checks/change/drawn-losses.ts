import { intervalAround } from '../../model/interval.js';

/** What the removed URLs that a sample drew say of those that it left out. */
export class DrawnLosses {
  #weight = 0;
  #squares = 0;
  #lost = 0;

  /** `weight` counts the URL itself. One that was fetched for its clicks has weight 1, and so stands for no other. */
  add(isLost: boolean, weight: number): void {
    const others = Math.max(0, weight - 1);
    this.#weight += others;
    this.#squares += others ** 2;
    if (isLost) this.#lost += others;
  }

  include(other: DrawnLosses): void {
    this.#weight += other.#weight;
    this.#squares += other.#squares;
    this.#lost += other.#lost;
  }

  /** The best guess at the share that is lost. Undefined when none was drawn. */
  get share(): number | undefined {
    return this.#weight > 0 ? this.#lost / this.#weight : undefined;
  }

  /** The low end of its 95% interval. */
  get leastShare(): number {
    const { share } = this;
    return share ? intervalAround(share, this.#weight ** 2 / this.#squares).low : 0;
  }
}
