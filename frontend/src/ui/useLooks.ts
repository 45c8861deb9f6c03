import { useEffect, useState } from "preact/hooks";

const REFRESH_MILLIS = 3000;

/** For a view that follows what others do: a count that grows while the tab shows, and a way to add to it at once. */
export function useLooks(): [number, () => void] {
  const [looks, setLooks] = useState(0);
  const look = () => setLooks((made) => made + 1);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || look(), REFRESH_MILLIS);
    return () => clearInterval(timer);
  }, []);
  return [looks, look];
}
