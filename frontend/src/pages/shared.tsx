import { sharing } from "../api/sharing";
import { ReadOnlyNotebook } from "../sharing/ReadOnlyNotebook";
import { moment } from "../ui/format";
import { mountOrExplain } from "../ui/Missing";
import { lastPathSegment, setTitle } from "../ui/mount";

mountOrExplain("This link", async () => {
  const reading = await sharing.read(lastPathSegment());
  setTitle(reading.title);
  const [first] = reading.cells;
  const titlesItself = first?.type === "markdown" && first.source.split("\n")[0] === `# ${reading.title}`;
  return (
    <div class="page">
      <p class="eyebrow">Read-only · saved {moment(reading.saved_at)}</p>
      {!titlesItself && <h1>{reading.title}</h1>}
      <ReadOnlyNotebook reading={reading} />
    </div>
  );
});
