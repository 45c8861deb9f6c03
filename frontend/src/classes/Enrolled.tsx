import { csvFormat } from "d3-dsv";
import { useEffect, useState } from "preact/hooks";
import type { Enrolment } from "../api/classes";
import { QrCode } from "../forms/QrCode";
import { download } from "../ui/download";
import { count } from "../ui/format";
import { Icon } from "../ui/Icon";

/** So that a spreadsheet runs no name as a formula. */
const asText = (cell: string) => cell.replace(/^(?=[-+=@])/, "'");

/** What came of a class list, and two ways to hand out its links. */
export function Enrolled({ students }: { students: Enrolment[] }) {
  const invited = students.flatMap(({ username, name, link }) => (link ? [{ username, name, link }] : []));
  const refused = students.filter(({ enrolled }) => !enrolled);
  // Hundreds of QR codes take a while, so the slips are made only when they are asked for.
  const [prints, setPrints] = useState(0);
  useEffect(() => {
    if (prints > 0) print();
  }, [prints]);
  function save() {
    const table = csvFormat(invited.map((student) => ({ ...student, name: asText(student.name) })));
    download("links.csv", new Blob(["\ufeff", table], { type: "text/csv" }));
  }
  return (
    <>
      <p role="status">
        The class now has {count(students.length - refused.length, "student")} from this list.
        {invited.length > 0 &&
          ` Hand out the ${count(invited.length, "link")} at which to choose a password. Each works once, within a week, and adding the list again makes new ones.`}
      </p>
      {refused.length > 0 && (
        <p class="form-trouble">
          Not added, since these usernames belong to people whom you do not teach:{" "}
          {refused.map(({ username }) => username).join(", ")}. If they are your students, give them the class code.
        </p>
      )}
      {invited.length > 0 && (
        <>
          <div class="joining-actions">
            <button type="button" class="button primary" onClick={save}>
              <Icon name="download" /> Save the links, for a mail merge
            </button>
            <button type="button" class="button" onClick={() => setPrints(prints + 1)}>
              Print a slip for each
            </button>
          </div>
          {prints > 0 && (
            <ul class="slips">
              {invited.map(({ username, name, link }) => (
                <li key={username}>
                  <QrCode link={link} />
                  <h3>{name || username}</h3>
                  <p>
                    Your username is <strong>{username}</strong>. Choose your password at <code>{link}</code>
                  </p>
                </li>
              ))}
            </ul>
          )}
        </>
      )}
    </>
  );
}
