import { messageOf } from "../api/request";
import { sharing } from "../api/sharing";
import { ReadOnlyNotebook } from "../sharing/ReadOnlyNotebook";
import { moment } from "../ui/format";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount } from "../ui/mount";

sharing.read(lastPathSegment()).then(
  (reading) => {
    document.title = `${reading.title} · Deckle`;
    mount(
      <div class="page">
        <p class="eyebrow">Read-only · saved {moment(reading.saved_at)}</p>
        <h1>{reading.title}</h1>
        <ReadOnlyNotebook reading={reading} />
      </div>,
    );
  },
  (error) => mount(<Missing title="This link did not open" reason={messageOf(error)} />),
);
