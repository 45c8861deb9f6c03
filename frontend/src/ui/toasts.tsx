import { messageOf } from "../api/request";
import { Icon, IconButton } from "./Icon";
import { Store, useStore } from "./store";
import "./floating.css";

const LIFETIME_MS = 8000;

interface Toast {
  text: string;
  /** A failure, like work in progress, stays until it is dismissed. */
  failure?: boolean;
  /** From 0 to 1, or "unknown". */
  progress?: number | "unknown";
  action?: { label: string; run: () => void };
}

/** Short messages at the foot of the window. One with the key of another replaces it. */
class ToastStore extends Store<{ shown: ReadonlyMap<unknown, Toast> }> {
  show(toast: Toast, key: unknown = toast.text): void {
    this.update({ shown: new Map(this.state.shown).set(key, toast) });
    if (toast.failure || toast.progress !== undefined) return;
    setTimeout(() => this.state.shown.get(key) === toast && this.dismiss(key), LIFETIME_MS);
  }

  dismiss(key: unknown): void {
    this.update({ shown: new Map([...this.state.shown].filter(([other]) => other !== key)) });
  }
}

export const toasts = new ToastStore({ shown: new Map() });

/** Does something for the user, and says why if it fails: "Could not `what`: …". */
export async function attempt(what: string, task: () => Promise<unknown>): Promise<void> {
  try {
    await task();
  } catch (error) {
    toasts.show({ text: `Could not ${what}: ${messageOf(error)}`, failure: true });
  }
}

export function Toasts() {
  const { shown } = useStore(toasts);
  return (
    <div class="toasts" aria-live="polite">
      {[...shown].map(([key, { text, failure, progress, action }]) => (
        <div key={key} class={failure ? "toast failed" : "toast"}>
          {failure && <Icon name="warning" />}
          <p>{text}</p>
          {progress !== undefined && (
            <progress key={typeof progress} aria-label={text} {...(progress !== "unknown" && { value: progress })} />
          )}
          {action && (
            <button
              type="button"
              class="button"
              onClick={() => {
                toasts.dismiss(key);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          {progress === undefined && <IconButton icon="close" label="Dismiss" onClick={() => toasts.dismiss(key)} />}
        </div>
      ))}
    </div>
  );
}
