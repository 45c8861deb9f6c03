import { classes, type TaughtClass } from "../api/classes";
import { Copyable } from "../forms/Copyable";
import { openDialog } from "../forms/Dialog";
import { QrCode } from "../forms/QrCode";

interface Props {
  taught: TaughtClass;
  change: (what: string, task: () => Promise<TaughtClass>) => void;
}

/** The three ways into a class, and the switch that closes them. */
export function Joining({ taught, change }: Props) {
  const { id, join_code, join_link, joining_open } = taught;
  const toggle = () => change("change who can join", () => classes.change(id, { joining_open: !joining_open }));
  const replace = () =>
    confirm("Replace the code? The present code and link stop working. Students who have joined stay.") &&
    change("replace the code", () => classes.replaceCode(id));

  if (!joining_open) {
    return (
      <div class="joining closed">
        <p>Joining is closed.</p>
        <button type="button" class="button" onClick={toggle}>
          Open joining
        </button>
      </div>
    );
  }
  return (
    <div class="joining">
      <div class="joining-ways">
        <p class="eyebrow">Students join with this code, link or QR code</p>
        <p class="join-code">{join_code}</p>
        <Copyable label="Join link" text={join_link} />
        <div class="joining-actions">
          <button type="button" class="button primary" onClick={() => project(taught)}>
            Show to the room
          </button>
          <button type="button" class="button" onClick={toggle}>
            Close joining
          </button>
          <button type="button" class="button quiet" onClick={replace}>
            Replace the code
          </button>
        </div>
      </div>
      <QrCode link={join_link} />
    </div>
  );
}

function project({ name, join_code, join_link }: TaughtClass) {
  openDialog(
    `Join ${name}`,
    <div class="projected">
      <QrCode link={join_link} />
      <p>{new URL("/join", join_link).href}</p>
      <p class="join-code">{join_code}</p>
    </div>,
    { wide: true },
  );
}
