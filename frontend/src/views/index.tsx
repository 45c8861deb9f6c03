export interface ViewModel {
  kind: string;
}

/** Draws a cell's value. */
export function View({ view }: { view: ViewModel; name: string; notebook: string; cell: string }) {
  return <pre class="printed">{JSON.stringify(view)}</pre>;
}
