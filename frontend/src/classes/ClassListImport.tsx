import { useMemo, useState } from "preact/hooks";
import { classes, type Enrolment } from "../api/classes";
import { Form } from "../forms/Form";
import { FileButton } from "../ui/FileButton";
import { count } from "../ui/format";
import { Icon } from "../ui/Icon";
import { readClassList, type Source, textOf } from "./classList";
import { Enrolled } from "./Enrolled";

/** Takes a class list, shows how it was read, and then gives the students' links. */
export function ClassListImport({ classId, onAdded }: { classId: string; onAdded: () => void }) {
  const [text, setText] = useState("");
  const [unreadable, setUnreadable] = useState<string>();
  const [chosen, choose] = useState<{ username?: Source; name?: Source }>({});
  const [enrolled, setEnrolled] = useState<Enrolment[]>();
  const list = useMemo(() => readClassList(text), [text]);
  const sources = { ...list, ...chosen };
  const all = list.rows.map((row) => ({ username: textOf(row, sources.username), name: textOf(row, sources.name) }));
  const students = all.filter(({ username }) => username);

  function take(next: string) {
    setText(next);
    setUnreadable(undefined);
    choose({});
  }

  async function read(file: File) {
    try {
      take(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch {
      setUnreadable(file.name);
    }
  }

  async function add() {
    setEnrolled(await classes.enrol(classId, students));
    onAdded();
  }

  const picker = (fact: "username" | "name", label: string) => (
    <th scope="col">
      <label>
        {label} from{" "}
        <select
          class="field"
          value={sources[fact] ? list.sources.indexOf(sources[fact]) : -1}
          onChange={(event) => choose({ ...chosen, [fact]: list.sources[Number(event.currentTarget.value)] })}
        >
          {fact === "name" && <option value={-1}>Nothing</option>}
          {list.sources.map((source, index) => (
            <option key={index} value={index}>
              {source.label}
            </option>
          ))}
        </select>
      </label>
    </th>
  );

  if (enrolled) return <Enrolled students={enrolled} />;
  return (
    <>
      <div class="form-field">
        <label for="class-list">Paste rows from a spreadsheet, or type a student on each line</label>
        <textarea
          id="class-list"
          class="field"
          rows={5}
          placeholder={"Username, Name\ns1024, First Student\ns1025, Second Student"}
          wrap="off"
          spellcheck={false}
          value={text}
          onInput={(event) => take(event.currentTarget.value)}
        />
      </div>
      <FileButton accept=".csv,.tsv,.txt" single onFiles={(files) => files.map(read)}>
        <Icon name="upload" /> Choose a CSV file
      </FileButton>
      {unreadable && (
        <p class="form-trouble" role="alert">
          {unreadable} is not UTF-8 text. Save it as “CSV UTF-8”, or copy its rows and paste them above.
        </p>
      )}
      {all.length > 0 && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and so must take the keyboard */}
          <div class="class-list" tabIndex={0}>
            <table>
              <thead>
                <tr>
                  {picker("username", "Username")}
                  {picker("name", "Name")}
                </tr>
              </thead>
              <tbody>
                {all.map(({ username, name }, index) => (
                  <tr key={index}>
                    <td>{username || <em class="faint">None, so left out</em>}</td>
                    <td>{name}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <Form action={`Add ${count(students.length, "student")}`} onSubmit={add} />
        </>
      )}
    </>
  );
}
