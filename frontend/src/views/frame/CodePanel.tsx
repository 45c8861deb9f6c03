import { useState } from "preact/hooks";
import { notebooks, pageOf } from "../../api/notebooks";
import { Code } from "../../editor/Code";
import { copyText } from "../../ui/clipboard";
import { Icon, IconButton } from "../../ui/Icon";
import { attempt, toasts } from "../../ui/toasts";
import { Choice } from "./Choice";
import "./workbench.css";

interface Props {
  /** For the notebook. */
  title: string;
  python: string;
  curl?: string;
}

/** The code for what an explorer shows, to copy or to carry on with in a notebook. */
export function CodePanel({ title, python, curl }: Props) {
  const [language, setLanguage] = useState<"Python" | "curl">("Python");
  const text = language === "curl" && curl ? curl : python;
  const copy = () =>
    attempt("copy", async () => {
      await copyText(text);
      toasts.show({ text: "Copied." });
    });
  const open = () =>
    attempt("open a notebook", async () => {
      const { id } = await notebooks.create({ title, cells: [{ id: "explored", type: "code", source: python }] });
      location.assign(pageOf(id));
    });
  return (
    <section class="code-panel" aria-label="Code">
      <header>
        {curl ? (
          <Choice label="Language" options={["Python", "curl"]} value={language} onChange={setLanguage} />
        ) : (
          <h2 class="eyebrow">Python</h2>
        )}
        <IconButton icon="copy" label="Copy the code" onClick={copy} />
        <button type="button" class="button primary" onClick={open}>
          <Icon name="book" />
          Open in a notebook
        </button>
      </header>
      {/* Only text that may scroll is a stop for the keyboard. */}
      <div class="listing" tabIndex={text.length > 300 || text.split("\n").length > 10 ? 0 : undefined}>
        {text === python ? <Code source={python} /> : <pre class="code">{text}</pre>}
      </div>
    </section>
  );
}
