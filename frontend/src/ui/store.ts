import { useLayoutEffect, useState } from "preact/hooks";

/** Immutable state that lives outside the components, so that a handler always reads the latest. */
export class Store<State> {
  private readonly listeners = new Set<(state: State) => void>();

  constructor(public state: Readonly<State>) {}

  subscribe(listener: (state: State) => void): () => void {
    this.listeners.add(listener);
    listener(this.state);
    return () => this.listeners.delete(listener);
  }

  protected update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener(this.state);
  }
}

export function useStore<State>(store: Store<State>): Readonly<State> {
  const [, setSeen] = useState<State>(store.state);
  useLayoutEffect(() => store.subscribe(setSeen), [store]);
  return store.state;
}
